import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, follow, live, pick_riders, press, sees
from tests.jousts.tilt.cast import A, B

pytestmark = pytest.mark.thorough

FIGURES = ("fighting", "spears", "animal_handling", "ride", "endurance", "strength", "armour")


def in_view(page, *selectors):
    assert page.evaluate("scrollY") == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_wagered_tilt_is_ridden_at_the_table_with_a_phone_sealing(practice, hall):
    jousters = "SELECT name FROM campaign_occupation JOIN campaign_player p ON p.id = player_id"
    (first,), (second,) = practice.query(f"{jousters} ORDER BY p.id LIMIT 2")
    table = hall.control()
    table.goto("/c/practice/set-up")
    live(table).get_by_label("Offer tilts").check()
    press(table, "Save")
    sees(table.locator("#notices"), "tilts")
    table.goto("/c/practice/jousts/1/edit")
    table.get_by_label("Tilt").check()
    press(table, "Proclaim the change")
    follow(table, "Riders’ sheets and NPCs")
    for name, sheet in ((first, A), (second, B)):
        table.get_by_role("link", name=name).click()
        for figure in FIGURES:
            table.locator(f"[name={figure}]").fill(str(getattr(sheet, figure)))
        sees(table, str(sheet.strike_pool))
        press(table, "Save the sheet")
        sees(table, f"{name}'s sheet was saved")

    follow(table, "Board")
    pick_riders(table)
    table.get_by_role("searchbox", name="Challenger").focus()
    live(table).keyboard.type(f"{first}\n{second}\n2\n")
    sees(table, "80.2%")
    in_view(live(table), ".step", ".undo")
    press(table, "Accept or counter")
    sees(table, f"{first}'s manoeuvre")
    in_view(table, ".step", ".undo")
    table.evaluate("window.neverReloaded = true")

    herald, small = live(hall.open("/c/practice/herald")), hall.beside(table, PHONE)
    in_view(small, ".step", ".undo")
    phone = hall.phone(second)
    press(phone, "High in the Saddle")
    sees(phone, "Your manoeuvre is sealed")
    expect(herald.locator(".corner.side-1")).to_contain_text("sealed")
    assert "Saddle" not in herald.content()
    expect(table.locator("#sealed-1").get_by_text("High in the Saddle")).to_be_hidden()

    table.keyboard.type("\n1")
    sees(table, "Roll 6 dice, keep 5, against 18.")
    table.keyboard.type("3 4\n")
    sees(table, "Give the faces of 6 dice")
    # The rest of the pass is typed without waiting for any answer.
    table.keyboard.type(" 1 5 3 5\n3532\n1,4,6,1\n624523\n")
    sees(table, f"{second}'s breath")
    sees(small, f"{second}'s breath")
    in_view(table, ".step", ".undo")
    in_view(small, ".step", ".undo")
    table.keyboard.press("Escape")
    table.keyboard.type("du")
    expect(table.locator(".undo")).to_contain_text("seat test")
    table.keyboard.type("116\n" + "21" + "626463\n5113\n123311\n")

    for screen in (table, phone, herald):
        sees(screen, f"{first} is the victor")
    expect(phone.locator("#renown")).to_have_text("1")
    sees(table, "T9, line 1")
    table.get_by_text("BBCode").first.click()
    sees(table, f"[b]{second} is at 0 Health")
    assert table.evaluate("window.neverReloaded")
