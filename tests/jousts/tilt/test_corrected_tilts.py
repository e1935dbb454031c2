"""Once Control's word differs from the dice, no screen names the dice's victor."""

import pytest

from campaign.rules.tokens import Tokens
from jousts.rules.bout import State
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.jousts.tilt.cast import SECOND
from tests.jousts.tilt.play import ride_the_example
from tests.pages import text


@pytest.fixture
def bout(game, lists):
    ride_the_example(game, bout := game.start())
    return bout


@pytest.fixture
def screens(game, bout, laptop, phone_of):
    """The Table, with its transcripts, and the Herald and a rider's phone."""
    readers = {f"bouts/{bout.pk}": laptop, "herald": laptop, "ledger": phone_of(game.soren)}
    return lambda: [text(client.get(game.url(path))) for path, client in readers.items()]


def test_a_corrected_tilt_names_its_new_victor(game, control, bout, screens):
    assert all("so Maud wins" in page for page in screens())
    slip = paper((Pledge(Tokens(1)), Pledge(Tokens(1))), State.WON, SECOND)

    game.put_right(bout, slip, "Wrong sheet")

    assert not any("Maud wins" in page for page in screens())
    assert screens()[0].count("By Control's word, Søren is the victor.") > 1


def test_a_void_tilt_names_none(game, control, bout, screens):
    game.void(bout, "Wrong sheet")

    assert not any("Maud wins" in page or "is the victor" in page for page in screens())


def test_the_honours_use_the_historys_words(game, bout, laptop):
    honours = text(laptop.get(game.url("history/honours")))

    assert "at the tilt" in honours
    assert "unhorsed Søren" not in honours
