"""The backups that follow play, between those that are kept of each phase."""

import shutil
import threading

import pytest

from campaign.hall.storage import backups, location
from campaign.hall.storage.backups import copying, folders, holdings, retention, scheduler
from campaign.hall.storage.backups.retention import Occasion
from tests.hall.storage.files import occasions, record, sql
from tests.hall.tourney.riders import found_with, pasted
from tests.hosting.waiting import until
from tests.pages import text


def is_safe_in(folder):
    newest = retention.newest(folder)
    return newest and holdings.play(newest.path) == holdings.play(location.database())


def play_and_catch_up(times):
    for _ in range(times):
        record(location.database())
        scheduler.catch_up()
        assert scheduler.settle(30)


def test_each_action_reaches_both_folders_unasked_and_the_last_as_the_server_stops(
    data, stick, monkeypatch
):
    scheduler.choose_second(stick)
    monkeypatch.setattr(scheduler, "LOOK_SECONDS", 0.01)
    with scheduler.keeping_up():
        for _ in range(2):
            record(location.database())
            until(lambda: is_safe_in(folders.first()) and is_safe_in(folders.second()))

    monkeypatch.setattr(scheduler, "LOOK_SECONDS", 3600)
    with scheduler.keeping_up():
        assert scheduler.settle(30)
        record(location.database())
    assert scheduler.settle(30)
    assert is_safe_in(folders.first())
    assert is_safe_in(folders.second())


def test_nothing_is_written_until_play_or_an_account_has_changed(data):
    backups.take(Occasion.ROUTINE)
    scheduler.catch_up()
    assert occasions(data / "backups") == ["automatic"]

    sql(location.database(), "UPDATE campaign_account SET is_active = 0, edition = edition + 1")
    scheduler.catch_up()
    assert occasions(data / "backups") == ["latest", "automatic"]


def test_they_push_out_only_each_other(data, monkeypatch):
    monkeypatch.setattr(retention, "ROUTINE_KEPT", 1)
    backups.take(Occasion.ROUTINE)

    play_and_catch_up(6)

    assert occasions(data / "backups") == ["latest", "latest", "latest", "automatic"]


def test_the_last_backup_of_a_lost_database_is_never_pushed_out(data, database_file):
    play_and_catch_up(2)
    lost = holdings.play(location.database())
    shutil.copy(database_file, location.database())

    play_and_catch_up(5)

    assert occasions(data / "backups") == ["latest", "latest", "latest", "only-copy"]
    assert holdings.play(retention.contents(data / "backups")[-1].path) == lost


def test_a_stick_that_is_put_back_catches_up_by_itself(data, stick, caplog):
    scheduler.choose_second(stick)
    pocket = stick.rename(stick.with_name("pocket"))
    play_and_catch_up(3)
    assert len(caplog.records) == 1

    pocket.rename(stick)
    scheduler.catch_up()

    assert scheduler.settle(30)
    assert is_safe_in(folders.second())
    assert scheduler.troubles() == []


def test_a_backup_that_hangs_is_told(data, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(copying, "copy", lambda *paths: released.wait(30))
    monkeypatch.setattr(scheduler, "STUCK_SECONDS", 0)

    scheduler.catch_up()
    until(lambda: any("has not finished" in trouble for trouble in scheduler.troubles()))
    released.set()

    assert scheduler.settle(30)
    assert scheduler.troubles() == []


def test_the_status_says_whether_the_last_backup_holds_all_the_play(data, laptop):
    backups.take(Occasion.ASKED)
    assert "Up to date" in text(laptop.get("/backups/status"))

    record(location.database())
    assert "Up to date" not in text(laptop.get("/backups/status"))


@pytest.mark.parametrize("is_tourney", [False, True])
def test_the_status_is_on_controls_pages_and_nobody_elses(game, laptop, organiser, is_tourney):
    found_with(laptop, pasted=pasted(4))
    home = "/c/midsummer/" if is_tourney else game.url()

    for page in ("/", f"{home}desk", f"{home}board", f"{home}history"):
        assert "/backups/status" in text(laptop.get(page, follow=True))
        assert "/backups/status" not in text(organiser.get(page, follow=True))
    assert "/backups/status" not in text(laptop.get(f"{home}herald"))
