import pytest
from playwright.sync_api import expect

from tests.browser.hall import follow, live, press, sees, settled
from tests.browser.tour_of_a_tourney import paste_and_draw, ride_next_whole

pytestmark = pytest.mark.thorough


def ride_by_link(board, phones):
    """The narrator enters the half of any rider who has no link."""
    board.keyboard.press("h")
    if len(phones) < 2:
        press(board, "Let the riders score all the same")
    board.locator("[data-bout]").click()
    table = board.locator("[data-table]")
    while not table.locator("#unconfirmed").count():
        was = table.locator("> *").get_attribute("data-revision")
        buttons = [
            page.get_by_role("button", name=name).first
            for name in ("No manoeuvre", "Roll for me")
            for page in (*phones, table)
        ]
        next(button for button in buttons if button.is_visible()).dispatch_event("click")
        expect(table.locator("> *")).not_to_have_attribute("data-revision", was)
        for phone in phones:
            expect(phone.locator("body")).to_have_attribute("data-link", "live")
            settled(phone)
    press(table.locator("#unconfirmed"), "Confirm")
    table.get_by_role("link", name="Back to the Board").click()


def has_a_pair_to_ride(board):
    """The queue can empty a moment before the bracket names its champion."""
    expect(board.locator("[id^=next-], .champion").first).to_be_visible()
    return not board.locator(".champion").count()


def test_thirteen_riders_are_pasted_in_and_ridden_to_a_champion(server, hall):
    server.start()
    board = hall.control()
    for _ in paste_and_draw(board):
        pass
    phones = [hall.phone(name) for name in ("Ser Aldous", "Brienne of the Marsh")]
    follow(board, "Ride it on the Board")

    ride_next_whole(live(board))
    first = board.locator("a.match").first
    loser = first.locator(".lost .name").inner_text()
    first.click()
    follow(board.locator(".outcome"), "Put right")
    live(board).get_by_label(f"won ({loser})").check()
    press(board, "See what will change")
    press(board, "Put it right")
    sees(board, f"{loser} is the victor")
    sees(phones[0], f"Against {loser}, in a quarter-final")

    while has_a_pair_to_ride(board):
        if board.locator("[id^=next-]").get_by_role("button", name="Ride it whole").count():
            ride_next_whole(board)
        else:
            ride_by_link(board, phones)

    proclaimed = board.locator(".champion").inner_text().strip()
    sees(phones[1], proclaimed)
    assert board.locator(".match-side.lost").count() == 12
    server.run("verify")
