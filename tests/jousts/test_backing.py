import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes
from jousts.rules.backing import Backing
from jousts.rules.sides import Side
from jousts.services import bouts, wagers


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()
    awards.award(shared_game.control, [shared_game.ashgrove], Tokens(5), "Treasury")


def start(game, backing, renown=2):
    bout = game.bout(wagers.challenge(game.control, game.maud, game.soren, renown, backing))
    wagers.answer(game.control, bout, Tokens(2, renown - 2))
    return bout


@pytest.mark.parametrize(
    ("backing", "victor", "maud", "ashgrove", "league"),
    [
        (Backing.HOUSE, Side.CHALLENGER, 3, 7, 0),
        (Backing.HOUSE, Side.CHALLENGED, 1, 5, 0),
        (Backing.HOUSE_PURSE, Side.CHALLENGER, 3, 7, 0),
        (Backing.HOUSE_PURSE, Side.CHALLENGED, 3, 3, 0),
        (Backing.ALLIANCE, Side.CHALLENGER, 3, 5, 2),
    ],
)
def test_a_stake_returns_to_its_purse_and_winnings_go_to_whom_they_rode_for(
    game, control, backing, victor, maud, ashgrove, league
):
    bouts.call(control, start(game, backing), victor)

    renown = [game.purse(owner)[0] for owner in (game.maud, game.ashgrove, game.league)]
    assert renown == [maud, ashgrove, league]


def test_the_stake_comes_from_one_purse(game):
    with pytest.raises(Refusal, match="Northern League has 0 renown"):
        start(game, Backing.ALLIANCE_PURSE)
    with pytest.raises(Refusal, match="Ashgrove has 5 renown"):
        start(game, Backing.HOUSE_PURSE, 6)


def test_a_rider_with_no_alliance_cannot_ride_for_one(game, control):
    cast_changes.ally(control, game.maud, None)

    with pytest.raises(Refusal, match="in no alliance"):
        start(game, Backing.ALLIANCE)


def test_it_can_change_until_the_bout_starts_and_is_then_fixed(game, control):
    bout = game.challenge(2)
    wagers.ride_for(control, bout, Side.CHALLENGED, Backing.ALLIANCE)
    wagers.answer(control, bout, Tokens(2))
    with pytest.raises(Refusal, match="The stakes are agreed"):
        wagers.ride_for(control, bout, Side.CHALLENGED, Backing.SELF)
    cast_changes.ally(control, game.soren, game.league)

    bouts.call(control, bout, Side.CHALLENGED)
    assert (game.purse(game.pact), game.purse(game.league)) == ((2, 0), (0, 0))

    game.void(bout, "Loaded dice")
    assert game.purse(game.pact) == (0, 0)
