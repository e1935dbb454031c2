"""Counts the keys and taps of Day Break and of a battle, which must be fewer than a pencil's."""

import pytest
from playwright.sync_api import expect

from tests.browser.counting import counted, tally
from tests.browser.day_break import DayBreak
from tests.browser.hall import PHONE, follow, live, press, sees, settled
from tests.browser.high_noon import DEMO
from tests.live.client import Device

pytestmark = pytest.mark.thorough


@pytest.fixture
def day(server):
    server.run(*DEMO)
    server.start()
    return DayBreak(server, Device(server).as_control())


def test_a_travel_paper_takes_seven_keys(server, hall, day):
    grid = counted(hall.as_device(day.control, "papers"))
    sees(grid, "5 of 24 in")

    for player, region in ((5, 9), (9, 5), (13, 17)):
        grid.keyboard.type(f"{day.names[player][:3]}\n{day.regions[region][:2]}\n".lower())

    sees(grid, "8 of 24 in")
    assert tally(grid, "inputs") <= 3 * 7
    latest = "SELECT player_id, region_id FROM campaign_papers ORDER BY id DESC LIMIT 3"
    assert server.query(latest) == [(13, 17), (9, 5), (5, 9)]
    expect(grid.locator("#missing")).not_to_contain_text(day.names[13])

    grid.keyboard.type(f"{day.names[14]}\n{day.regions[1]}")
    grid.keyboard.press("ArrowDown")
    grid.keyboard.press("Enter")
    sees(grid.locator("#player-14"), f"{day.regions[1]}, jousting")


def test_an_order_from_a_phone_is_accepted_in_one_tap(hall, day):
    inbox = counted(hall.as_device(day.control, "inbox"))
    phone = hall.as_device(day.phone(5), "ledger/send", PHONE)
    follow(phone, "Order an attack")
    live(phone).get_by_label("Target").select_option(label=day.regions[9])
    phone.get_by_role("checkbox", name=day.names[6]).check()
    press(phone, "Send the order")
    sees(phone, "Waiting for Control")

    press(inbox.locator("section", has_text=f"attacks {day.regions[9]}"), "Accept")

    sees(phone, "Accepted")
    assert (tally(inbox, "inputs"), tally(inbox, "loads")) == (1, 1)


def test_a_typed_order_for_two_takes_one_line_of_keys_or_six_taps(hall, day):
    laptop, pair = counted(hall.as_device(day.control, "battles")), (day.names[5], day.names[6])

    laptop.keyboard.type(f"{day.regions[9]}\n{day.regions[5]}\n{pair[0]}\n{pair[1]}\n\n\n\n\n")
    pile = laptop.get_by_role("link", name=f"attacks {day.regions[9]}")
    for name in pair:
        expect(pile).to_contain_text(name)

    before = tally(settled(laptop), "inputs")
    laptop.locator("#region-13").click()
    laptop.locator("#find-players").click()
    for player in (7, 8):
        laptop.get_by_role("checkbox", name=day.names[player]).check()
    press(laptop, "Take the order")
    sees(laptop, f"attacks {day.regions[13]}")
    assert tally(laptop, "inputs") - before <= 6


def test_a_battle_of_six_that_goes_as_ordered_takes_five_taps(hall, day):
    day.gather()
    day.send_order()
    day.tap(f"inbox/{day.latest('campaign_dispatch')}/accept")
    day.advance(1)
    board = counted(hall.as_device(day.control, "board"))

    board.get_by_role("link", name=f"Battle for {day.regions[9]}").click()
    press(board, "All of these")
    press(board, "All came to the table")
    expect(board.get_by_role("button", name="✓ In person")).to_have_count(6)
    expect(board.get_by_role("button", name="✓ Came")).to_have_count(3)
    for verdict in board.locator("#verdict > div").all():
        expect(verdict).to_be_in_viewport(ratio=1)
    press(board, f"{day.names[9]} holds {day.regions[9]}; 1 renown each")

    sees(board, f"{day.names[11]} earned 1 renown.")
    assert tally(board, "inputs") <= 5
    assert tally(board, "loads") == 1
