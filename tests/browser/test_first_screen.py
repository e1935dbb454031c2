"""A phone's first screen, and Control's search."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import follow, holds, live, press, sees
from tests.live.client import start_bout

pytestmark = pytest.mark.thorough

COUNT_BUZZES = "navigator.vibrate = () => { window.buzzes = (window.buzzes ?? 0) + 1; }"


def test_news_is_marked_until_the_phone_is_touched(ada, hall, practice):
    phone, maud = hall.phone("Maud"), practice.player("Maud")[0]
    ada.post("purses/award", players=maud, infamy=1, reason="Rudeness", deed="award")
    news = phone.locator(".news .new")
    expect(news).to_contain_text("+1 infamy Rudeness")
    expect(news).to_be_in_viewport(ratio=1)

    expect(live(phone.reload() and phone).locator(".news .new")).to_have_count(1)
    phone.locator("h1").tap()
    expect(live(phone.reload() and phone).locator(".news .new")).to_have_count(0)


def test_a_turn_buzzes_on_another_tab_which_is_not_fetched_again(ada, hall):
    bout, (rider, _) = start_bout(ada)
    phone, fetched = hall.phone(rider), []
    follow(phone, "Act")
    live(phone).evaluate(f"() => {{ {COUNT_BUZZES} }}")
    phone.on("request", lambda request: fetched.append(request.url))

    ada.post(f"bouts/{bout}/scorer", scorer="riders", sure="yes")
    sees(phone, "Your turn: claim for pass 1.")

    assert (phone.evaluate("window.buzzes"), fetched) == (1, [])
    phone.get_by_role("link", name="Your turn").click()
    expect(live(phone).get_by_role("button", name="face 6")).to_be_in_viewport(ratio=1)


def test_another_tab_shows_that_the_ledger_has_news(ada, hall, practice):
    phone = hall.phone("Maud")
    phone.locator("h1").tap()
    follow(phone, "Act")
    live(phone)

    ada.post("announcements", words="Poison", to=f"player:{practice.player('Maud')[0]}")

    phone.get_by_role("link", name="Now (news)").click()
    expect(live(phone).locator(".new")).to_have_text("Control, to you: Poison")


def test_a_tab_changes_when_its_own_panel_does(ada, hall, practice):
    phone = hall.phone("Maud")
    follow(phone, "Your statement")
    live(phone)

    ada.post(
        "purses/award", players=practice.player("Maud")[0], renown=1, reason="Wit", deed="award"
    )

    sees(phone, "Wit")


def test_an_award_is_a_name_and_two_taps_from_the_board(ada, hall, practice):
    phone = hall.phone("Maud")
    renown, infamy = (
        int(phone.locator(f"#{token}").inner_text()) for token in ("renown", "infamy")
    )
    laptop = hall.as_device(ada, f"bouts/{start_bout(ada)[0]}")

    laptop.keyboard.type("/mau\n")
    expect(laptop.get_by_role("heading", level=1)).to_contain_text("Maud")
    live(laptop).get_by_role("radiogroup", name="Renown").get_by_label("+2").check()
    press(laptop, "Fine play")

    holds(phone, renown + 2, infamy)
    holds(laptop, renown + 2, infamy)
    assert practice.query("SELECT count(*) FROM jousts_pass") == [(0,)], "“a” gave a pass"
