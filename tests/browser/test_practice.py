"""The README's first command, as a newcomer meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import follow, in_each_view, live, press, sees
from tests.browser.test_accessibility import VIEWS, faults

pytestmark = pytest.mark.thorough

OVERFLOW = "document.documentElement.scrollHeight - innerHeight"


def test_a_newcomer_is_prompted_while_the_players_act_and_can_take_a_phone(server, hall):
    server.start("--demo")
    laptop = live(hall.control(lands_on="Dawn"))
    strip = laptop.get_by_role("complementary", name="Practice")
    sees(strip, "Start the clock.")
    assert laptop.evaluate(OVERFLOW) == 0

    press(laptop, "Start the clock")
    follow(strip, "Go to Orders")
    sees(live(laptop), "Inbox")
    expect(strip.get_by_role("link", name="Go to Orders")).to_be_hidden()
    assert laptop.evaluate(OVERFLOW) == 0

    strip.get_by_text("Take a phone").click()
    for width, _, _ in in_each_view(laptop, VIEWS):
        assert list(faults(laptop)) == [], width
    # Signing in renews the browser's session, so the page loads again.
    with laptop.expect_event("load", timeout=30_000):
        with laptop.expect_popup() as opened:
            strip.get_by_role("link", name="Piers").click()
        phone = live(opened.value)

    sees(live(laptop), "Announce a joust.", timeout=30_000)
    press(laptop, "Accept, and announce")
    sees(strip, "Move on to Day Break.")
    sees(phone, "Ashgrove")

    press(strip, "Put away")
    laptop.reload()
    expect(strip).to_be_hidden()
    live(laptop).locator(".menu > summary").click()
    press(laptop, "Show the practice prompts")
    sees(strip, "Move on to Day Break.")
