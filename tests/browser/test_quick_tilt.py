"""A quick tilt, through the pages alone and with nobody signed in."""

from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from jousts.rules.tilt.sheet import LIMITS
from tests.browser.hall import PHONE, follow, press, sees
from tests.jousts.tilt.cast import A, B
from tests.server import Server

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A quick tilt stores nothing, so these tests can share one."""
    with Server(tmp_path_factory.mktemp("tilt") / "data") as server:
        server.start()
        yield server


def fill_in_sheets(page):
    for title, sheet in ("First rider", A), ("Second rider", B):
        rider = page.get_by_role("region", name=title)
        rider.get_by_label("Name").fill(sheet.name)
        for field, value in asdict(sheet).items():
            if value and field in LIMITS:
                rider.get_by_label(LIMITS[field].label, exact=True).fill(str(value))


def choose(page, rider, manoeuvre):
    page.get_by_role("group", name=f"{rider}'s manoeuvre").get_by_label(manoeuvre).check()
    press(page, "Ride")


def roll(page, due, typed):
    expect(page.get_by_role("heading", name=due)).to_be_visible()
    expect(page.get_by_label("Faces, or the sum")).to_be_focused()
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_the_example_is_ridden_with_real_dice_and_a_slip_or_two(hall):
    page = hall.open("/tilt")
    fill_in_sheets(page)
    sees(page, "6 dice, keep 5")
    spears = page.get_by_label("Spears").last
    spears.fill("5")
    press(page, "Begin the tilt")
    sees(page, "Spears is at most Fighting, which is 4.")
    spears.fill("")
    spears.press("Enter")

    choose(page, "B", "High in the Saddle")
    roll(page, "A's strike", "3 4 1 5 3")
    sees(page, "That is 5 dice. Give the faces of 6 dice")
    roll(page, "A's strike", " 5")
    roll(page, "B's strike", "1111")
    sees(page, "The lance misses or glances off.")
    follow(page, "Take back a step")
    roll(page, "B's strike", "3532")
    roll(page, "A's seat test", "11")
    roll(page, "B's seat test", "6,2,4,5,2,3")
    roll(page, "B's breath", "116")
    page.get_by_role("group", name="B's manoeuvre").get_by_label("No manoeuvre").check()
    choose(page, "A", "Aggressive")
    roll(page, "A's strike", "626463")
    roll(page, "B's strike", "5113")
    roll(page, "B's seat test", "123311")

    expect(page.get_by_role("heading", name="B is at 0 Health, so A wins.")).to_be_visible()
    sees(page, "91.4%")
    page.get_by_text("The tilt as BBCode").click()
    page.locator("pre").filter(visible=True).click()
    copied = page.evaluate("getSelection().toString()").strip()
    assert copied.startswith("[b]A tilt of 3 passes: A v B.[/b]\n[list]")
    assert copied.endswith("1 strike, 1 degree.\n[/list]")


def test_a_phone_has_the_server_roll_and_nothing_runs_off_its_screen(hall):
    page = hall.open("/tilt", PHONE)
    fill_in_sheets(page)
    press(page, "Begin the tilt")
    choose(page, "A", "Braced")
    press(page, "Roll for me")
    expect(page.get_by_role("heading", name="B's strike")).to_be_visible()
    press(page, "Roll the rest of the pass")

    sees(page, "T9, line")
    sees(page, "80.2%")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert page.locator(".odds .scrolls").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


def test_an_early_roll_is_mended_and_the_tilt_is_found_again(hall):
    page = hall.open("/tilt")
    expect(page.get_by_text("Recent tilts")).to_be_hidden()
    fill_in_sheets(page)
    press(page, "Begin the tilt")
    choose(page, "B", "High in the Saddle")
    roll(page, "A's strike", "6d6k5: 3,4,1,5,3,5 = 20")
    roll(page, "B's strike", "5+4+1+2")
    sees(page, "Is the last 2 a die or the modifier?")
    page.get_by_label("Faces, or the sum").fill("")
    roll(page, "B's strike", "[5][3][3][2]")
    roll(page, "A's seat test", "11")
    roll(page, "B's seat test", "6 5 4 3 (dropped 2 2)")
    sees(page, "B's breath")
    older = page.url

    press(page, "Mend A's strike in pass 1")
    expect(page.get_by_label("Faces, or the sum")).to_have_value("3 4 1 5 3 5")
    roll(page, "A's strike", "111111")
    sees(page, "Pass 1, B's seat test: 6 5 4 3 2 2")
    latest = page.url

    page.go_back()
    page.go_back()
    page.goto("/tilt")
    follow(page, "A v B")
    expect(page).to_have_url(latest)

    # A roll entered from an older link is another way that the tilt went, and replaces nothing.
    page.goto(older)
    page.get_by_label("Faces, or the sum").fill("3d6: 6, 5, 1 = 12")
    sees(page, "Read as 12, recovers up to 3 Health.")
    press(page, "Enter")
    sees(page, "Pass 2")
    follow(page, "recent tilts")
    expect(page.locator("#recent a")).to_have_count(2)
    assert latest.endswith(page.locator("#recent a").last.get_attribute("href"))
    for _ in range(2):
        page.get_by_role("button", name="Forget A v B").first.click()
    expect(page.get_by_text("Recent tilts")).to_be_hidden()
