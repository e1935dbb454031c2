"""Land, when the bout that moved it is corrected or made void (W12, B10)."""

import pytest

from campaign.rules.tokens import Tokens
from campaign.services import history
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts
from jousts.services.stakes import Pledge
from tests.game import paper


def win_saltmarsh(game, victor, loser):
    """Against a region of the victor's own."""
    own = {"Maud": "Millford", "Osric": "Oakmoor"}
    bout = game.for_land(victor, loser, (own[victor.name], "Saltmarsh"))
    bouts.call(game.control, bout, Side.CHALLENGER)
    return bout


def saltmarsh(game):
    """Who holds it, and who owns its banner."""
    holder = game.battlefield.cast.lands[game.saltmarsh.pk].holder_id
    return game.campaign.players.get(pk=holder).name, game.whereabouts("Saltmarsh").owner.name


def slip(game, victor, words=""):
    pledges = Pledge(Tokens(), game.millford), Pledge(Tokens(), game.saltmarsh)
    return paper(pledges, State.WON, victor, words)


@pytest.fixture
def first(game):
    game.to_the_lists()
    return win_saltmarsh(game, game.maud, game.soren)


@pytest.fixture
def second(game, first):
    game.to_the_lists()
    return win_saltmarsh(game, game.osric, game.maud)


def test_mending_the_terms_of_an_old_bout_touches_no_land(game, control, first, second):
    mended = game.put_right(first, slip(game, Side.CHALLENGER, "For honour"), "Typo")

    assert saltmarsh(game)[0] == "Osric"
    assert game.whereabouts("Saltmarsh").owner.name == "Maud"
    assert "is now held by" not in mended.sentence


def test_a_void_at_the_next_dawn_sends_the_banner_back_with_the_region(game, control, first):
    game.advance_to("dawn")
    assert saltmarsh(game) == ("Maud", "Maud")

    void = game.void(first, "Wrong dice")
    assert saltmarsh(game) == ("Søren", "Søren")

    history.undo(control, void)
    assert saltmarsh(game) == ("Maud", "Maud")


def test_a_new_victor_takes_the_other_region_and_its_banner_at_once(game, control, first):
    game.advance_to("dawn")

    game.put_right(first, slip(game, Side.CHALLENGED), "Wrong rider")

    assert saltmarsh(game) == ("Søren", "Søren")
    assert game.whereabouts("Millford").owner.name == "Søren"


@pytest.mark.parametrize(("step", "between"), [(-1, "Maud"), (1, "Osric")])
def test_voiding_a_chain_in_either_order_returns_it_to_its_first_holder(
    game, control, first, second, step, between
):
    one, other = [first, second][::step]

    game.void(one, "Wrong dice")
    assert saltmarsh(game)[0] == between
    game.void(other, "Wrong dice")

    assert saltmarsh(game) == ("Søren", "Søren")


def test_a_region_that_goes_back_to_this_rounds_victor_leaves_its_banner_be(game, control, first):
    game.void(win_saltmarsh(game, game.osric, game.maud), "Wrong dice")

    assert saltmarsh(game) == ("Maud", "Søren")
