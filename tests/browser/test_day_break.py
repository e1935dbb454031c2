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
    server.stock(*DEMO)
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
    press(board, "All who are expected")
    press(board, "All of these")
    press(board, "All came to the table")
    expect(board.get_by_role("button", name="✓ In person")).to_have_count(6)
    # A fourth of the House is elsewhere, but their banner defends, so they are summoned too (B7).
    expect(board.get_by_role("button", name="✓ Came")).to_have_count(4)
    for verdict in board.locator("#verdict > div").all():
        expect(verdict).to_be_in_viewport(ratio=1)
    press(board, f"{day.names[9]} holds {day.regions[9]}; 1 renown each")

    sees(board, f"{day.names[11]} earned 1 renown.")
    assert tally(board, "inputs") <= 5
    assert tally(board, "loads") == 1


def test_letters_that_fit_two_regions_are_queried(hall, day):
    day.tap("regions/new", name=f"{day.regions[9]} Bridge", home=1)
    grid = hall.as_device(day.control, "papers")

    grid.keyboard.type(f"{day.names[5]}\n{day.regions[9][:-1]}\n")

    sees(grid, f"was taken as {day.regions[9]}. It also fits {day.regions[9]} Bridge.")
    sees(grid.locator("#notices"), f"{day.names[5]} travels to {day.regions[9]}.")


def test_a_refused_paper_hides_no_later_one_and_goes_once_it_is_put_right(hall, day):
    grid = hall.as_device(day.control, "papers")
    notices, jouster = grid.locator("#notices"), day.names[16]

    grid.keyboard.type(f"{jouster}\n{day.regions[9]}\n")
    sees(notices, "cannot travel")
    grid.keyboard.type(f"{day.names[5]}\n{day.regions[9]}\n")
    sees(notices, f"{day.names[5]} travels to")
    sees(notices, "cannot travel")

    grid.keyboard.type(f"{jouster}\n{day.regions[1]}\n")
    expect(notices.locator(".refused")).to_have_count(0)


def test_attackers_ticked_by_keyboard_stay_in_sight(hall, day):
    laptop = hall.as_device(day.control, "battles/late")

    laptop.locator("#find-attackers").focus()
    laptop.keyboard.type(f"{day.names[24]}\n{day.names[1]}\n")

    ticked = laptop.locator("label:has([name=attackers]:checked)")
    expect(ticked).to_have_count(2)
    for row in ticked.all():
        expect(row).to_be_in_viewport(ratio=0.9)


def test_keep_it_sends_the_answer_typed_above_it(hall, day):
    day.tap("ledger/send/note", by=5, words="An ambush")
    inbox = hall.as_device(day.control, "inbox")
    phone = hall.as_device(day.phone(5), "ledger/send", PHONE)
    note = inbox.locator("section", has_text="An ambush")

    note.get_by_label("Your answer").fill("Wait for the fog")
    press(note, "Keep it")

    sees(phone, "Wait for the fog")
