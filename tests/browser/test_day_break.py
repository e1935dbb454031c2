"""Counts the keys and taps of Day Break and of a battle, which must be fewer than a pencil's."""

import pytest
from playwright.sync_api import expect

from tests.browser.counting import counted, tally
from tests.browser.day_break import DayBreak
from tests.browser.hall import LAPTOP, PHONE, follow, live, press, sees
from tests.browser.high_noon import DEMO
from tests.live.client import Device

pytestmark = pytest.mark.thorough


@pytest.fixture
def day(server):
    server.stock(*DEMO)
    server.start()
    return DayBreak(server, Device(server).as_control())


def test_a_travel_paper_takes_at_most_eight_keys(server, hall, day):
    grid = counted(hall.as_device(day.control, "papers"))
    sees(grid, "5 of 24 in")

    for player, region in ((5, 9), (9, 5), (13, 17)):
        grid.keyboard.type(f"{day.names[player][:3]}\n{day.regions[region][:3]}\n".lower())

    sees(grid, "8 of 24 in")
    assert tally(grid, "inputs") <= 3 * 8
    latest = "SELECT player_id, region_id FROM campaign_papers ORDER BY id DESC LIMIT 3"
    assert server.query(latest) == [(13, 17), (9, 5), (5, 9)]
    expect(grid.locator("#player-13")).to_contain_text(day.regions[17])
    sees(grid.locator("#house-2"), "3 to come")

    grid.keyboard.type(f"{day.names[14]}\n{day.regions[1]}")
    grid.keyboard.press("ArrowDown")
    grid.keyboard.press("Enter")
    expect(grid.locator("#player-14")).to_contain_text(f"{day.regions[1]} attends")


def test_an_order_from_a_phone_is_accepted_in_one_tap(hall, day):
    inbox = counted(hall.as_device(day.control, "inbox"))
    phone = hall.as_device(day.phone(5), "ledger/send", PHONE)
    follow(phone, "Order an attack")
    live(phone).get_by_label("Target", exact=True).select_option(label=day.regions[9])
    phone.get_by_role("checkbox", name=day.names[6]).check()
    press(phone, "Send the order")
    sees(phone, "Waiting for Control")

    press(inbox.locator(".letters > section", has_text=f"attacks {day.regions[9]}"), "Accept")

    sees(phone, "Accepted")
    assert (tally(inbox, "inputs"), tally(inbox, "loads")) == (1, 1)


def test_an_order_for_two_takes_at_most_fifteen_keys(server, hall, day):
    day.gather()
    laptop = counted(hall.as_device(day.control, "orders"))

    laptop.keyboard.press("ArrowRight")
    typed = [day.names[5][:3], day.regions[9][:3], "", day.names[6][:3], ""]
    laptop.keyboard.type("".join(f"{letters}\n" for letters in typed).lower())

    taken = laptop.get_by_role("link", name=f"attacks {day.regions[9]}")
    for words in (day.names[5], day.names[6], "with 2 banners"):
        expect(taken).to_contain_text(words)
    assert tally(laptop, "inputs") <= 15
    assert server.query("SELECT base_id FROM campaign_order ORDER BY id DESC LIMIT 1") == [(5,)]
    expect(laptop.locator("#find-player")).to_be_focused()
    laptop.keyboard.type(f"{day.names[9]}\n{day.regions[13]}\n\n\n")
    expect(laptop.get_by_role("link", name=f"attacks {day.regions[13]}")).to_contain_text(
        f"By {day.names[9]}. Attack"
    )


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_player_is_picked_once_for_a_loan_in_three_taps_and_all_else(server, hall, day, screen):
    orders = counted(hall.as_device(day.control, "orders", screen))
    notices = orders.locator("#notices")

    orders.locator("#player-16 input").click()
    press(orders, "Loan")
    press(orders, f"Lend to {day.names[15]}")

    sees(notices, f"{day.names[16]} lent the")
    assert tally(orders, "inputs") == 3
    press(orders, "Reply")
    press(orders, "Declines")
    expect(orders.locator("#picked")).to_contain_text("declines")
    press(orders.locator(".slip-tabs"), "Note")
    orders.get_by_label("What their note").fill("An ambush")
    press(orders, "Put it in the inbox")
    expect(orders.locator("#inbox")).to_contain_text(f"A note from {day.names[16]}")
    assert tally(orders, "loads") == 1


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
    expect(board.get_by_role("button", name="✓ Character here")).to_have_count(6)
    # A fourth of the House is elsewhere, but their banner defends, so they are summoned too (B7).
    expect(board.get_by_role("button", name="✓ Player came")).to_have_count(4)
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
    note = inbox.locator(".letters > section", has_text="An ambush")

    note.get_by_label("Your answer").fill("Wait for the fog")
    press(note, "Keep it")

    sees(phone, "Wait for the fog")
