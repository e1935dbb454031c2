"""Needs you, as phones come and go."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, press, sees

pytestmark = pytest.mark.thorough


def test_a_rider_with_no_phone_is_answered_for_asked_about_and_watched(noon, hall):
    challenger = hall.as_device(noon.phone(1), "ledger", PHONE)
    board, absent = hall.as_device(noon.control, "board"), noon.names[9]
    noon.send(1, 9)
    sees(board, f"{absent} has no phone")

    board.get_by_text("Answer…").click()
    press(board, "Accept or counter")
    sees(challenger, "You are next")
    board.keyboard.press("h")
    sees(board, f"{absent} has no phone connected")
    press(board, "Let the riders score all the same")
    sees(board, f"No phone: {absent}")

    hall.as_device(noon.phone(9), "ledger", PHONE)

    expect(board.locator(".need")).to_have_count(0)


def test_a_stall_gives_its_place_to_a_result_and_is_one_tap_away(noon, hall):
    board = hall.as_device(noon.control, "board", PHONE)
    noon.open(2, 10)
    sees(board, "No phone: ")

    noon.ride(noon.open(1, 9, 1), 1, 9, (1, 2))

    sees(board, "Confirm")
    expect(board.locator(".need:visible")).to_have_count(1)
    press(board, "Show 1 more")
    expect(board.locator(".need:visible")).to_have_count(2)


def test_a_rider_sees_what_riding_for_their_house_means_and_does_so(noon, hall):
    phone = hall.as_device(noon.phone(9), "ledger", PHONE)
    noon.send(1, 9)

    phone.get_by_label("Ride for").select_option("house")
    sees(phone, "takes the 2 renown that you win")
    noon.agree(2, 10)
    press(phone, "Accept")

    sees(phone, "You ride for")
