"""A laptop that dies, a stick that is pulled out, and a rehearsal that is cleared away."""

import pytest
from playwright.sync_api import expect

from campaign.hall.storage.backups import retention
from tests.browser.hall import (
    PHONE,
    Hall,
    follow,
    from_the_menu,
    live,
    press,
    sees,
    settled,
    unfold,
)
from tests.hall.storage.files import dump, sql
from tests.server import Server

pytestmark = pytest.mark.thorough

DESK = "/c/practice/desk"


def open_a_bout(laptop, server):
    """On even stakes of 1, with one pass ridden. The challenger's name is returned."""
    riders = server.query(
        "SELECT name FROM campaign_player WHERE id IN (SELECT player_id FROM jousts_reply)"
    )
    (challenger,), (challenged,) = riders[:2]
    laptop.goto("/c/practice/table")
    live(laptop).get_by_role("searchbox", name="Challenger").fill(challenger)
    laptop.keyboard.type(f"\n{challenged}\n1\n")
    laptop.get_by_label("Renown", exact=True).fill("1")
    press(laptop, "Accept or counter")
    sees(laptop, "Pass 1")
    laptop.keyboard.type("a")
    sees(laptop, "Pass 2")
    return challenger


def as_told(laptop):
    """The standings, the bouts and the history."""
    laptop.goto("/c/practice/history")
    told = [laptop.locator("main").inner_text()]
    for what in ("standings", "bouts"):
        told.append(laptop.goto(f"/api/v1/campaigns/practice/{what}").json())
    return told


def test_the_game_resumes_mid_bout_on_a_second_laptop(practice, hall, chromium, tmp_path):
    laptop = hall.control()
    follow(laptop, "Accounts")
    laptop.get_by_label("password").first.fill("a long password")
    with laptop.expect_event("load"):
        press(laptop, "Set password")
    challenger = open_a_bout(laptop, practice)
    bout = laptop.url.partition(str(practice.port))[2]
    _, _, code = practice.player(challenger)
    before = as_told(laptop)
    laptop.goto("/backups")
    with laptop.expect_download() as download:
        follow(laptop, "Download the game as it stands")
    practice.run("backup", file := tmp_path / "game.sqlite3")
    assert dump(download.value.path()) == dump(file)
    practice.kill()

    with Server(tmp_path / "second") as second, Hall(chromium, second) as new_hall:
        second.run("restore", file)
        second.start()
        laptop = new_hall.open("/sign-in")
        laptop.get_by_label("name").fill("Ada")
        laptop.get_by_label("Password").fill("a long password")
        press(laptop, "Sign in")
        sees(laptop, "Create campaign")
        assert as_told(laptop) == before

        phone = new_hall.open("/", PHONE)
        phone.get_by_label("The code on your card").fill(code)
        press(phone, "Open my ledger")
        sees(live(phone), "Stakes 1 renown")
        laptop.goto(bout)
        sees(live(laptop), "Pass 2")
        press(laptop, "Take over")
        settled(laptop).keyboard.type("a")
        expect(phone.locator("#renown")).to_have_text("4")


def test_the_desk_warns_of_a_pulled_stick_without_a_reload(practice, hall, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    laptop = hall.control()
    laptop.goto(DESK)
    from_the_menu(laptop, "Backups")
    unfold(laptop, "Use some other folder")
    laptop.get_by_label("Folder on the laptop").fill(str(stick))
    press(laptop, "Use this folder")
    sees(laptop, "Each backup also goes to")
    laptop.goto(DESK)
    sees(laptop, "Last backup:")

    stick.rename(tmp_path / "pocket")
    press(laptop, "On to Gloaming")

    warning = laptop.get_by_role("alert").filter(has_text="Is the stick plugged in?")
    expect(warning).to_be_in_viewport()
    assert not stick.exists()


def test_open_screens_catch_up_when_the_campaign_starts_again(practice, hall):
    laptop = hall.control()
    phone = hall.phone(open_a_bout(laptop, practice))
    table = hall.beside(laptop)
    sees(phone, "Stakes 1 renown")

    laptop.goto("/c/practice/start-again")
    laptop.get_by_label("That was a rehearsal").check()
    laptop.get_by_role("button", name="Clear all play").dblclick()

    sees(laptop, "The campaign was started again")
    sees(phone, "Before the first Dawn")
    expect(phone.get_by_text("Stakes 1 renown")).to_have_count(0)
    expect(table.get_by_text("Pass 2")).to_have_count(0)
    [kept] = [b for b in retention.contents(practice.data / "backups") if "again" in b.occasion]
    assert sql(kept.path, "SELECT count(*) FROM jousts_pass") == [(1,)]
    assert "practice: sound" in practice.run("verify").stdout
