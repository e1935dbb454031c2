"""Control's pages fit the screens that they are used on."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, in_each_view, press, sees
from tests.browser.high_noon import JOUSTS
from tests.live.client import call_off_battles

pytestmark = pytest.mark.thorough

SCROLLING = """() => [document.documentElement, ...document.querySelectorAll(".desk > *")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1)
    .map((part) => part.id || part.className || "the page")"""
CUT_SHORT = """(within) => [...within.querySelectorAll("*")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1 && one.clientWidth > 1)
    .map((one) => one.textContent.trim())"""


def test_the_desk_fits_a_small_laptop_in_every_phase(hall, noon):
    noon.open(1, 9)
    noon.tap("battles/new", region=8, house=5, players=17)
    noon.tap("duels/new", caller=20, called=21)
    noon.tap("announcements", words="The river is in flood.", to="hall")
    desk = hall.as_device(noon.control, "desk")

    def fits(phase):
        sees(desk.locator("#phase h1"), phase)
        assert desk.evaluate(SCROLLING) == [], phase

    fits("High Noon")
    noon.advance(1)
    fits("Gloaming")
    noon.tap(f"bouts/{noon.latest('jousts_bout')}/abandon")
    call_off_battles(noon.control)
    noon.advance(1)
    for house, (table, guests) in JOUSTS.items():
        noon.announce(house, table, guests)
    expect(desk.locator(".announced")).to_have_count(2)
    fits("Dawn")
    noon.advance(1)
    fits("Day Break")


def test_the_tabs_are_one_row_and_move_the_day_on_from_any_page(hall, ada, practice):
    people = hall.as_device(ada, "people", PHONE)
    tabs = people.get_by_role("navigation", name="Control").get_by_role("link")

    for width, _, _ in in_each_view(people, [(320, 640, "light"), (820, 1100, "light")]):
        assert len({round(tab.bounding_box()["y"]) for tab in tabs.all()}) == 1, width
        assert people.locator(".masthead").bounding_box()["height"] < 100, width
    expect(tabs).to_have_count(5)
    press(people, "Next")
    press(people, "Yes, on to Gloaming")
    sees(people.locator(".clock"), "Gloaming")

    phone = hall.phone("Maud")
    for _ in in_each_view(phone, [(320, 640, "light")]):
        assert phone.locator(".my-purse").evaluate(CUT_SHORT) == []
        assert phone.get_by_role("navigation", name="Player").bounding_box()["y"] > 560
