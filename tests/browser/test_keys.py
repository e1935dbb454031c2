from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.hall import live, press, sees
from tests.browser.reading import passes, winners

pytestmark = pytest.mark.thorough

# What each layout sends, and from which key, for A, L, T, U, 2 and 4.
LAYOUTS = {
    "Russian": ("фдег24", "KeyA KeyL KeyT KeyU Digit2 Digit4"),
    "Greek": ("αλτθ24", "KeyA KeyL KeyT KeyU Digit2 Digit4"),
    "AZERTY": ("altué'", "KeyQ KeyL KeyT KeyU Digit2 Digit4"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_keys_work_on_other_layouts(practice, table, layout):
    sent, codes = LAYOUTS[layout]
    keys = dict(zip("altu24", zip(sent, codes.split(), strict=True), strict=True))
    keyboard = table.context.new_cdp_session(table)

    for meant in "alttu" + "2424" + "22":
        key, code = keys[meant]
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

    sees(table, "Pass 4 was a tie")
    assert passes(practice) == [(0, None, None), (1, None, None), (None, None, None), (None, 2, 2)]


def test_with_the_keys_off_a_slash_opens_the_search_on_no_page(table):
    press(table, "Turn keys off")
    table.goto(urljoin(table.url, "../desk"))

    live(table).keyboard.press("/")

    expect(table.locator("#finder")).to_be_hidden()
    table.keyboard.press("Control+k")
    expect(table.locator("#finder")).to_be_visible()


def test_the_keys_can_be_turned_off_and_stay_off(practice, table):
    press(table, "Turn keys off")
    table.reload()
    live(table).keyboard.type("a22")
    expect(table.locator("kbd").filter(visible=True)).to_have_count(0)

    press(table, "Turn keys on")
    table.keyboard.type("l")

    sees(table, "pass 2")
    assert winners(practice) == [1]
    assert practice.query("SELECT * FROM jousts_sealedclaim") == []
