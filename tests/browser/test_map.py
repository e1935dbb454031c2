"""The map under a finger, a mouse and a keyboard, and as the hall watches it change."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, live, press, sees
from tests.live.client import call_off_battles

pytestmark = pytest.mark.thorough

ANIMATION = "(land) => getComputedStyle(land).animationName"


def shield(page, region):
    return page.locator(f'[data-arms="{region}"] use')


def advance(server, control):
    call_off_battles(control)
    [(phase,)] = server.query("SELECT max(id) FROM campaign_phase")
    assert control.post("desk/advance", leaving=phase, confirmed="yes", sure="yes")[0] == 200


def test_control_drags_joins_and_uploads(practice, hall, ada):
    laptop = hall.as_device(ada, "map")
    frame = laptop.locator(".map-frame").bounding_box()

    shield(laptop, 1).hover()
    laptop.mouse.down()
    laptop.mouse.move(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2, steps=3)
    laptop.mouse.up()
    sees(laptop, "was moved on the map")
    [placed] = practice.query("SELECT across, down FROM campaign_region WHERE id = 1")
    assert placed == pytest.approx((0.5, 0.5), abs=0.01)

    for saying, borders in (("now borders", "3"), ("no longer borders", "")):
        shield(laptop, 2).click()
        shield(laptop, 3).click()
        sees(laptop, saying)
        expect(laptop.locator('[data-row="2"]')).to_have_attribute("data-borders", borders)

    laptop.locator("#placing").get_by_label("Region").select_option("4")
    laptop.get_by_label("Across").fill("90")
    laptop.keyboard.press("ArrowUp")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#notices")).to_contain_text("was moved on the map")
    assert practice.query("SELECT across FROM campaign_region WHERE id = 4") == [(0.91,)]

    Image.new("RGB", (600, 600), "tan").save(picture := io.BytesIO(), "PNG")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    laptop.get_by_label("A picture of your map").set_input_files(file)
    press(laptop, "Use this picture")
    square = laptop.locator(".pictured.named .map-frame").bounding_box()
    assert square["width"] == pytest.approx(square["height"], abs=1)


def test_the_herald_paints_a_conquest_and_takes_it_back(practice, hall, ada):
    advance(practice, ada)
    herald = live(hall.open("/c/practice/herald", PROJECTOR))
    fetched = []
    herald.on("request", lambda request: request.url.endswith("herald") and fetched.append(request))
    land = herald.locator('[data-land="8"]')
    expect(land).to_have_class("territory field-blue")

    ada.post("regions/8/hand-over", holder=1, words="A treaty")

    expect(land).to_have_class("territory field-red turning charge-blue")
    assert land.evaluate(ANIMATION) == "change-hands"
    herald.emulate_media(reduced_motion="reduce")
    assert land.evaluate(ANIMATION) == "none"
    assert fetched == []

    [(action,)] = practice.query("SELECT max(id) FROM campaign_action")
    ada.post(f"history/{action}/undo")
    expect(land).to_have_class("territory field-blue")
    ada.post("regions/new", name="The Wastes")
    sees(herald.locator(".map-ground"), "The Wastes")


def test_a_player_picks_papers_and_an_order_on_the_map(practice, hall, ada):
    for _ in range(2):
        advance(practice, ada)
    ada.post("map/border", region=2, neighbour=7, deed="join")
    names = dict(practice.query("SELECT id, name FROM campaign_region"))
    [(link,)] = practice.query("SELECT link FROM campaign_player WHERE id = 1")
    phone = hall.phone_by(f"/p/{link}")

    phone.goto("/c/practice/ledger/send/map")
    shield(live(phone), 3).tap()
    press(phone, "Send my papers")
    expect(phone.locator("[data-here]")).to_have_text(f"You are at {names[3]}.")

    phone.goto("/c/practice/ledger/send/order")
    expect(live(phone).locator("[name=base]")).to_have_value("3")
    phone.get_by_label("The base").check()
    shield(phone, 2).tap()
    expect(phone.locator("[name=region] option").nth(1)).to_have_text(names[7])
    shield(phone, 6).tap()
    sees(phone, "does not border the target")
    shield(phone, 7).tap()
    expect(phone.locator("#too-far")).to_be_hidden()
    press(phone, "Send the order to Control")

    sees(hall.as_device(ada, "inbox"), f"attacks {names[7]}")
