from dataclasses import replace

import pytest

from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, gifts
from campaign.services.actions import Sight
from jousts.rules.sides import Side
from jousts.services import hosting, wagers
from tests.jousts import at_the_table


def test_a_repeated_key_is_answered_as_the_success_it_was(game, control):
    tap = replace(control, key="one-tap")

    first, second = (awards.award(tap, [game.maud], Tokens(1), "A feast") for _ in range(2))

    assert first == second
    assert game.purse(game.maud) == (4, 3)


def test_the_loser_of_a_race_is_told_who_won_and_with_what(game, control):
    game.to_the_lists()
    bout = game.start(2)
    seen = Sight(game.campaign.era, game.campaign.actions.last().revision)
    at_the_table.award_pass(replace(control, sight=seen), bout, Side.CHALLENGER)

    with pytest.raises(Refusal, match="Ada got there first, with “Pass 1 went to Maud"):
        at_the_table.award_pass(replace(control, sight=seen, name="Bea"), bout, Side.CHALLENGER)


def test_an_action_keeps_who_recorded_it_and_when_in_the_game(game, ada):
    game.to_the_lists()
    action = game.challenge().action

    assert (action.account, action.round_number, action.time_of_day) == (ada, 1, "high_noon")


def test_an_overruling_waives_one_refusal_and_no_other(game, control):
    game.advance_to("day_break")
    cast_changes.hold(control, game.maud, "captive")
    waivers = {}
    for words in ("announced at Dawn", "Maud is held"):
        with pytest.raises(Objection, match=words) as refused:
            hosting.announce(replace(control, waivers=waivers), game.terms())
        waivers[refused.value.code] = f"Because of {words}"

    action = hosting.announce(replace(control, waivers=waivers), game.terms())

    assert [(kept["clause"], kept["reason"]) for kept in action.overrulings] == [
        ("J1", "Because of announced at Dawn"),
        ("C4", "Because of Maud is held"),
    ]


def test_a_refusal_that_stands_is_given_before_one_that_could_be_overruled(game, control):
    game.advance_to("dawn")

    with pytest.raises(Refusal, match="Maud has 3 renown") as refused:
        wagers.challenge(control, game.maud, game.wren, 4)

    assert not isinstance(refused.value, Objection)


def test_a_player_cannot_overrule(game):
    cheat = replace(game.phone(game.maud), waivers={"L4/one": "I say so"})

    with pytest.raises(Objection):
        gifts.give(cheat, game.maud, game.soren, Tokens(infamy=2))
