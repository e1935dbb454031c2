"""Counts the taps of one Control and sixteen riders on phones: two jousts, four bouts at a time."""

import pytest
from playwright.sync_api import expect

from tests.browser.counting import counted, tally
from tests.browser.hall import PHONE, follow, live, press, sees
from tests.browser.high_noon import DEMO, HighNoon
from tests.browser.reading import outcomes
from tests.live.client import Device

pytestmark = pytest.mark.thorough

# Two at each joust, and then two more at each.
WAVES = [(1, 9), (2, 10), (5, 13), (6, 14)], [(3, 11), (4, 12), (7, 15), (8, 16)]
DICE = 4


def wager(challenger, challenged, name):
    follow(challenger, "Challenge someone")
    live(challenger).get_by_label(name).check()
    challenger.get_by_label("For renown").fill("2")
    press(challenger, "Send the challenge")
    press(challenged, "Accept")
    sees(challenger, f"Against {name}")


def test_control_needs_three_keys_a_bout_and_no_page_load(server, hall):
    server.stock(*DEMO)
    server.start()
    noon = HighNoon(server, Device(server).as_control())
    phones = {pk: counted(hall.as_device(noon.phone(pk), "ledger", PHONE)) for pk in range(1, 17)}
    board = counted(hall.as_device(noon.control, "board"))
    for one, other in [*WAVES[0], *WAVES[1]]:
        wager(phones[one], phones[other], noon.names[other])
    sees(phones[1], "You are next: by the stage")
    sees(phones[11], "You are third")
    before = {pk: tally(phone, "inputs") for pk, phone in phones.items()}

    for pairs in WAVES:
        for count, _ in enumerate(pairs, 1):
            board.keyboard.press("h")
            expect(board.locator("[data-bout]")).to_have_count(count)
        for number in range(1, DICE + 1):
            for pair in pairs:
                for rider in pair:
                    press(phones[rider].locator(f"[id^=claim-][id$='-{number}']"), "face 4")
            for winner, loser in pairs:
                for rider, showing in ((winner, "1"), (loser, "0")):
                    press(phones[rider].locator(f"[id^=count-][id$='-{number}']"), showing)
        expect(board.locator(".needs h2")).to_contain_text("4")
        for left in reversed(range(len(pairs))):
            board.keyboard.press("y")
            expect(board.locator(".needs h2")).to_contain_text(str(left))

    bouts = sum(map(len, WAVES))
    assert outcomes(server) == [("won", 0)] * bouts
    expect(phones[16].locator("#renown")).to_have_text("5")
    assert tally(board, "inputs") / bouts == 2
    assert tally(board, "loads") == 1
    assert {(tally(phone, "inputs") - before[pk]) / DICE for pk, phone in phones.items()} == {2}

    # Going to another open bout.
    for pair in ((1, 2), (5, 6)):
        noon.open(*pair)
    expect(board.locator("[data-bout]")).to_have_count(2)
    for key, rider in (("e", 5), ("b", 1)):
        board.keyboard.press(key)
        sees(board.locator(".table .riders"), noon.names[rider])
    assert (tally(board, "inputs"), tally(board, "loads")) == (2 * bouts + 2, 1)
