"""Players bring iPhones, and Control whatever browser they like."""

from contextlib import ExitStack

import pytest

from tests.browser import engines
from tests.browser.hall import LAPTOP, PHONE, PROJECTOR
from tests.browser.high_noon import DEMO, HighNoon
from tests.browser.reading import outcomes
from tests.live.client import Device

pytestmark = pytest.mark.thorough

RIDERS = 1, 9
DICE = 4


@pytest.fixture(params=[engines.firefox, engines.webkit])
def screen(request, server):
    with request.param() as start, ExitStack() as started:
        yield lambda device: engines.Screen(started.enter_context(start()), server, device)


def test_a_bout_from_two_phones_and_the_board_reaches_the_herald(server, screen):
    server.stock(*DEMO)
    server.start()
    noon = HighNoon(server, Device(server).as_control())
    noon.agree(*RIDERS)
    board, herald = screen(LAPTOP), screen(PROJECTOR)
    winner, loser = phones = screen(PHONE), screen(PHONE)
    herald.open("/c/practice/herald")
    for phone, rider in zip(phones, RIDERS, strict=True):
        phone.open(f"/p/{server.player(noon.names[rider])[1]}")
    board.open(server.new_welcome().welcome)
    board.find("input[name=name]").send_keys("Bea")
    board.press("button", "Sign in")
    board.find("button", "Sign out")
    board.open("/c/practice/board")
    renown = int(winner.find("#renown").get_property("innerText"))

    board.keys("h")
    for number in range(1, DICE + 1):
        for phone in phones:
            phone.press(f"[id^=claim-][id$='-{number}'] button[value='4']")
        for phone, showing in ((winner, 1), (loser, 0)):
            phone.press(f"[id^=count-][id$='-{number}'] button[value='{showing}']")
    board.find(".need button", "Confirm")
    board.keys("y")

    herald.find("body", f"{noon.names[RIDERS[0]]} is the victor")
    loser.find("main", "You have been unhorsed")
    winner.find("#renown", str(renown + 2))
    assert outcomes(server) == [("won", 0)]
    for each in (board, herald, *phones):
        assert each.errors == []
        assert not each.shows("#outdated")
