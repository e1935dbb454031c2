import pytest
from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, live, sees
from tests.live.client import start_bout

pytestmark = pytest.mark.thorough

# Less than a take-over lasts, so that one which merely ran out is not taken for one withdrawn.
AT_ONCE = {"timeout": 2000}


@pytest.fixture
def herald(hall, ada):
    return live(hall.open("/c/practice/herald", PROJECTOR))


def unhorse(control):
    """Returns what the hall is told, and the address that undoes it."""
    bout, (victor, loser) = start_bout(control, renown=1)
    assert control.post(f"bouts/{bout}/call", winner=0)[0] == 200
    [(action,)] = control.server.query("SELECT max(id) FROM campaign_action")
    return f"{victor} unhorses {loser}", f"history/{action}/undo"


def test_an_unhorsing_takes_the_whole_screen_and_gives_it_back(ada, herald):
    news, _ = unhorse(ada)

    curtain = herald.locator("#takeover")
    sees(curtain, news)
    assert curtain.bounding_box() == {"x": 0, "y": 0, **PROJECTOR["viewport"]}
    expect(curtain).to_be_hidden()


def test_later_news_replaces_it_and_an_undo_withdraws_it_without_a_replay(ada, herald):
    curtain = herald.locator("#takeover")
    first, _ = unhorse(ada)
    sees(curtain, first)
    second, undo = unhorse(ada)
    expect(curtain).to_contain_text(second, **AT_ONCE)
    expect(curtain).not_to_contain_text(first, **AT_ONCE)

    assert ada.post(undo)[0] == 200

    expect(curtain).to_contain_text(first)
    expect(curtain).to_be_hidden(**AT_ONCE)


def test_old_news_is_not_shown_to_a_herald_that_has_just_opened(ada, hall):
    news, _ = unhorse(ada)

    curtain = live(hall.open("/c/practice/herald", PROJECTOR)).locator("#takeover")

    expect(curtain).to_contain_text(news)
    assert curtain.is_hidden()
