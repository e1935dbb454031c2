import pytest
from playwright.sync_api import expect

from tests.browser.hall import fill_in_a_gift, follow, live, open_card_of, press, sees
from tests.live.client import Device, call_off_battles

pytestmark = pytest.mark.thorough


def test_bad_input_keeps_what_was_typed_and_so_does_an_overruling(practice, hall):
    laptop = hall.control()
    call_off_battles(Device(practice.new_welcome()).as_control("Bea"))
    laptop.goto("/c/practice/jousts")
    free = "SELECT name FROM campaign_house WHERE id NOT IN (SELECT house_id FROM jousts_notice)"
    [(house,)] = practice.query(free)
    practice.query("DELETE FROM jousts_reply")
    follow(laptop, house)
    laptop.get_by_label("Table").fill("By the door")

    press(laptop, "Announce")
    expect(laptop.locator(".field", has_text="Invite everyone")).to_contain_text("Invite somebody")
    laptop.get_by_label("Invite everyone").check()
    press(laptop, "Announce")
    sees(laptop, "A joust is announced at Dawn")
    expect(laptop.get_by_label("Table")).to_have_value("By the door")
    press(laptop, "Entered late")

    sees(laptop, "Table: By the door")
    follow(laptop, "Chronicle")
    sees(laptop, "Overruled J1 (Entered late)")


def test_a_page_that_follows_the_game_leaves_typing_alone(practice, hall):
    laptop = hall.control()
    laptop.goto("/c/practice/purses")
    live(laptop).get_by_label("Find a player, House or alliance").fill("jerome")
    laptop.keyboard.press("Enter")
    laptop.locator("#award").get_by_label("Renown").fill("2")
    laptop.get_by_label("Reason").fill("A fine sp")
    phone = hall.phone("Maud")
    press(fill_in_a_gift(phone, "Jérôme", 3), "Give")
    row = laptop.locator("#award tbody tr").filter(has_text="Jérôme")
    expect(row.locator("td").first).to_have_text("6")

    laptop.keyboard.type("eech\n")

    sees(laptop, "Control awarded 2 renown to Jérôme: A fine speech")
    press(laptop, "Undo")
    sees(laptop, "Undone: Control awarded")


def test_a_phone_whose_link_is_reissued_is_shown_the_door(practice, hall):
    phone, laptop = hall.phone("Maud"), hall.control()
    laptop.goto("/c/practice/cast")
    open_card_of(laptop, "Maud")

    press(laptop, "Reissue")
    press(laptop, "Yes, reissue")

    sees(phone, "Take your seat")
