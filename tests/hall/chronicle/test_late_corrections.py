"""A result put right a round later moves tokens in a round that did not earn them."""

import pytest

from campaign.hall.chronicle.day import Day
from campaign.hall.chronicle.summary import RoundSummary
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, history
from campaign.services.battlefield import verdicts
from campaign.services.battlefield.spoils import Spoils
from campaign.services.cast import Cast
from campaign.views.responses import address
from jousts.rules.sides import Side
from jousts.services import bouts, corrections, cups
from tests.pages import text

MOVED_LATER = "Standings and land are as they were before 1 correction in round 2."
INCLUDED = "This round includes 1 correction to round 1."


@pytest.fixture
def bout(game):
    game.to_the_lists()
    bout = game.start(2)
    cups.award_pass(game.control, bout, Side.CHALLENGER)
    return game.bout(bouts.call(game.control, bout, Side.CHALLENGER))


def reverse(game, bout):
    return corrections.change_victor(game.control, bout, Side.CHALLENGED, "Misheard")


def summaries(game):
    return [RoundSummary(Cast(game.campaign), number) for number in (1, 2)]


def movers(summary):
    return [one.sentence for one in summary.headlines if "furthest" in one.sentence]


def test_both_rounds_say_so_and_neither_makes_a_headline_of_it(game, laptop, bout):
    game.advance_to("dawn")

    reverse(game, bout)

    assert [one.caveats for one in summaries(game)] == [[MOVED_LATER], [INCLUDED]]
    assert [movers(one) for one in summaries(game)] == [[], []]
    assert MOVED_LATER in text(laptop.get(game.url("history"), {"round": 1}))


def test_only_the_riders_own_days_say_so(game, bout):
    game.advance_to("dawn")

    reverse(game, bout)

    maud, osric = (Day(Cast(game.campaign), one.pk).chapters for one in (game.maud, game.osric))
    assert [chapter.caveats for chapter in maud] == [[INCLUDED], [MOVED_LATER]]
    assert [chapter.caveats for chapter in osric] == [[], []]


def test_a_correction_in_the_same_round_or_one_undone_needs_no_word(game, control, bout):
    reverse(game, bout)
    game.advance_to("dawn")
    history.undo(control, corrections.void(control, bout, "The wrong bout"))

    first, second = summaries(game)

    assert first.caveats == second.caveats == []
    assert movers(first)[0].startswith("Søren rose furthest")


def test_a_corrected_bout_says_so_beside_its_passes(game, laptop, bout):
    assert "as corrected" not in text(laptop.get(game.url(f"bouts/{bout.pk}")))

    reverse(game, bout)

    table = text(laptop.get(game.url(f"bouts/{bout.pk}")))
    assert "Søren is the victor, as corrected" in table
    assert "As first recorded:" in table


def test_land_that_a_late_correction_gives_is_no_conquest_and_the_debrief_says_why(game, laptop):
    game.advance_to("high_noon")
    game.close(battle := game.attack("Fen"), Army.DEFENCE, {}, game.soren)
    game.advance_to("dawn")

    verdicts.correct(game.control, battle, Spoils(Army.ATTACK, game.jerome.pk, {}), "Misheard")

    first, second = summaries(game)
    assert [one.sentence for one in first.headlines] == ["Ashgrove won the battle for Saltmarsh."]
    assert second.headlines == []
    assert second.transfers[0].headline.sentence.endswith("when an earlier result was corrected.")
    debrief = text(laptop.get(address(game.campaign, "print-debrief")))
    assert MOVED_LATER in debrief
    assert "Saltmarsh passed from Søren to Jérôme, when an earlier result was corrected." in debrief


def test_a_mistyped_award_that_was_taken_back_leads_no_headline(game, control):
    game.advance_to("high_noon")
    mistake = awards.award(control, [game.maud], Tokens(20), "A fine entrance")
    game.advance_to("dawn")
    assert "Ashgrove took the lead." in [one.sentence for one in summaries(game)[0].headlines]

    awards.take_back(control, mistake)

    assert [one.headlines for one in summaries(game)] == [[], []]
    assert [one.caveats for one in summaries(game)] == [[MOVED_LATER], [INCLUDED]]


def test_corrections_are_counted(game, control, bout):
    mistake = awards.award(control, [game.wren], Tokens(20), "A fine entrance")
    game.advance_to("dawn")

    reverse(game, bout)
    awards.take_back(control, mistake)

    assert [one.caveats for one in summaries(game)] == [
        ["Standings and land are as they were before 2 corrections in round 2."],
        ["This round includes 2 corrections to round 1."],
    ]
