import re

import pytest

from campaign.hall.storage import audit
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, gifts
from jousts.display.prospects import worked_example
from jousts.rules.settlement import StakedInfamy
from jousts.rules.sides import Side
from jousts.services import bouts, replies, wagers
from jousts.services.cup_state import cups_of
from tests.jousts import at_the_table
from tests.pages import text


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    return shared_game.to_the_lists()


@pytest.mark.parametrize(
    ("victor", "ruling", "challenger", "challenged"),
    [
        (Side.CHALLENGER, "bank", (4, 3), (2, 5)),
        (Side.CHALLENGED, "bank", (0, 3), (6, 3)),
        (Side.CHALLENGER, "loser", (4, 3), (2, 3)),
        (Side.CHALLENGER, "returned", (4, 3), (2, 3)),
        (Side.CHALLENGER, "victor", (4, 5), (2, 1)),
        (Side.CHALLENGED, "loser", (0, 5), (6, 1)),
        (Side.CHALLENGED, "victor", (0, 3), (6, 3)),
        (Side.CHALLENGED, "returned", (0, 3), (6, 3)),
    ],
)
def test_the_worked_wager(game, control, victor, ruling, challenger, challenged):
    game.rule(staked_infamy=ruling)
    bout = game.challenge(2)
    wagers.answer(control, bout, Tokens(1, 1))
    wagers.raise_to(control, bout, 3)
    wagers.answer(control, bout, Tokens(1, 2))
    wagers.ride(control, bout)
    assert cups_of(game.bout(bout)).dice == (6, 6)
    assert game.escrow(game.maud) == (3, 0)
    assert game.escrow(game.soren) == (1, 0 if ruling == "bank" else 2)
    assert audit.faults(game.campaign) == []

    for _ in range(6):
        at_the_table.award_pass(control, bout, victor)

    assert (game.purse(game.maud), game.purse(game.soren)) == (challenger, challenged)
    assert (game.escrow(game.maud), game.escrow(game.soren)) == ((0, 0), (0, 0))
    assert audit.faults(game.campaign) == []
    assert worked_example(StakedInfamy(ruling))[victor] == (
        Tokens(*challenger),
        Tokens(*challenged),
    )


@pytest.mark.parametrize(
    ("victor", "challenger", "challenged"),
    [(Side.CHALLENGER, (3, 3), (3, 5)), (Side.CHALLENGED, (1, 3), (5, 3)), (None, (3, 3), (3, 3))],
)
def test_by_default_a_counter_of_infamy_risks_taking_it(
    game, control, victor, challenger, challenged
):
    bout = game.challenge(2)
    wagers.answer(control, bout, Tokens(0, 2))
    wagers.ride(control, bout)

    bouts.call(control, bout, victor)

    assert (game.purse(game.maud), game.purse(game.soren)) == (challenger, challenged)
    assert audit.faults(game.campaign) == []


def test_the_banks_infamy_follows_a_result_that_is_put_right(game, control):
    bout = game.challenge(2)
    wagers.answer(control, bout, Tokens(0, 4))
    wagers.ride(control, bout)
    bouts.call(control, bout, Side.CHALLENGER)
    assert game.purse(game.soren) == (3, 7)

    game.change_victor(bout, Side.CHALLENGED)

    assert (game.purse(game.maud), game.purse(game.soren)) == ((1, 3), (5, 3))
    assert audit.faults(game.campaign) == []


def test_rulings_shows_a_worked_example_of_each_choice(game, laptop):
    page = text(laptop.get(game.url("rulings")))

    examples = dict(re.findall(r'id="example-(\w+)">(.*?)</table>', page, re.S))

    assert list(examples) == list(StakedInfamy)
    assert re.findall(r"\d · \d", examples["bank"]) == ["4 · 3", "2 · 5", "0 · 3", "6 · 3"]


def test_a_bout_keeps_the_rulings_it_began_with(game, control):
    bout = game.challenge(2)
    game.rule(staked_infamy="victor", cup_dice="challenge")
    wagers.answer(control, bout, Tokens(0, 2))
    wagers.ride(control, bout)
    assert cups_of(game.bout(bout)).dice == (4, 4)

    bouts.call(control, bout, Side.CHALLENGER)

    assert game.purse(game.maud) == (3, 3)


@pytest.mark.parametrize(("renown", "why"), [(0, "at least 1 renown"), (4, "Maud has 3 renown")])
def test_a_challenge_is_renown_that_the_challenger_holds(game, renown, why):
    with pytest.raises(Refusal, match=why):
        game.challenge(renown)


@pytest.mark.parametrize(
    ("offer", "why"),
    [
        (Tokens(1, 0), "That is 1 short"),
        (Tokens(2, 1), "no infamy is needed"),
        (Tokens(4, 0), "Søren has 3 renown"),
        (Tokens(0, 4), "Søren has 3 infamy"),
    ],
)
def test_an_answer_is_refused(game, control, offer, why):
    game.rule(staked_infamy="loser")

    with pytest.raises(Refusal, match=why):
        wagers.answer(control, game.challenge(2), offer)


def test_more_renown_accepts_and_a_counter_may_pass_the_challenge(game, control):
    accepted, countered = game.challenge(2), game.challenge(2, game.yelena, game.osric)

    wagers.answer(control, accepted, Tokens(3))
    wagers.answer(control, countered, Tokens(1, 3))

    assert game.escrow(game.soren) == (3, 0)
    assert game.bout(countered).wager.turn is Side.CHALLENGER


def test_a_raise_is_higher_and_cancels_the_counter(game, control):
    bout = game.challenge(2)
    wagers.answer(control, bout, Tokens(1, 1))
    with pytest.raises(Refusal, match="more than the last offer"):
        wagers.raise_to(control, bout, 2)

    wagers.raise_to(control, bout, 3)

    with pytest.raises(Refusal, match="It is for Søren to answer"):
        wagers.ride(control, bout)


def test_both_purses_are_checked_again_as_the_bout_starts(game, control):
    bout = game.challenge(3)
    gifts.give(control, game.maud, game.wren, Tokens(1))

    with pytest.raises(Refusal, match="Maud has 2 renown to hand"):
        wagers.answer(control, bout, Tokens(3))


def test_a_demurral_moves_no_stake_and_both_may_ride_again(game, control):
    wagers.demur(control, game.challenge(2), Side.CHALLENGED, infamy=1)

    assert (game.purse(game.maud), game.purse(game.soren)) == ((3, 3), (3, 4))
    assert game.challenge().state == "open"


def test_the_victor_rides_again_and_the_unhorsed_only_if_overruled(game):
    game.win()

    game.overrule(wagers.challenge, game.maud, game.soren, 1, match="Søren has been unhorsed")


def test_the_unhorsed_ride_again_next_round(game):
    game.win()
    game.to_the_lists()

    assert game.challenge().state == "open"


@pytest.mark.parametrize("end", [bouts.abandon, lambda *bout: bouts.call(*bout, None)])
def test_an_abandoned_or_drawn_bout_returns_the_stakes_and_unhorses_nobody(game, control, end):
    end(control, game.start(2))

    assert (game.purse(game.maud), game.purse(game.soren)) == ((3, 3), (3, 3))
    assert game.round_jousts.unhorsed == set()


def test_a_rider_is_in_one_open_bout_at_a_time(game):
    game.challenge()

    with pytest.raises(Refusal, match="Søren is already in bout"):
        game.challenge(1, game.yelena, game.soren)


def test_nobody_rides_against_themselves(game):
    with pytest.raises(Refusal, match="two different riders"):
        game.challenge(1, game.maud, game.maud)


def test_riders_are_jousters(game):
    game.overrule(wagers.challenge, game.maud, game.wren, 1, match="Wren is not at a joust")


def test_riders_are_at_the_same_joust(game, control):
    game.advance_to("dawn")
    game.announce()
    other = game.announce(house=game.brackwater, venue=game.saltmarsh, hosts=[game.soren])
    replies.attend(control, other, [game.wren])
    game.advance_to("high_noon")

    game.overrule(wagers.challenge, game.maud, game.wren, 1, match="Wren is at the joust at Salt")


def test_a_bout_opens_at_high_noon(game):
    game.advance()

    game.overrule(wagers.challenge, game.maud, game.soren, 1, match="during High Noon")


def test_a_held_player_does_not_ride(game, control):
    cast_changes.hold(control, game.soren, "duelling")

    game.overrule(wagers.challenge, game.maud, game.soren, 1, match="cannot ride")
