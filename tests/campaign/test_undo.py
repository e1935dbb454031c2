import pytest

from campaign.models import Action
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, gifts, history
from jousts.rules.sides import Side
from jousts.services import bouts, hosting, replies
from tests.jousts import at_the_table
from tests.pages import post, text


def test_undo_reverses_the_ledger_with_new_lines_and_keeps_the_history(game, control):
    award = awards.award(control, [game.maud], Tokens(2), "A feast")

    undo = history.undo(control, award)

    assert game.purse(game.maud) == (3, 3)
    assert [line.reason for line in (*award.lines.all(), *undo.lines.all())] == [
        "A feast",
        "Undone: A feast",
    ]
    assert Action.objects.get(pk=award.pk).is_undone


def test_undo_names_the_later_action_in_its_way_until_that_is_undone(game, control):
    award = awards.award(control, [game.maud], Tokens(2), "A feast")
    gift = gifts.give(control, game.maud, game.soren, Tokens(5))
    with pytest.raises(Refusal, match="Maud gave 5 renown to Søren"):
        history.undo(control, award)

    history.undo(control, gift)
    history.undo(control, award)

    assert game.purse(game.maud) == (3, 3)


def test_play_at_another_table_is_not_in_the_way(game, control):
    game.to_the_lists()
    here, there = game.start(2), game.start(2, game.yelena, game.osric)
    mistake = at_the_table.award_pass(control, here, Side.CHALLENGER)
    bouts.call(control, there, Side.CHALLENGER)

    history.undo(control, mistake)

    assert not here.passes.exists()


def test_one_reply_is_not_in_the_way_of_another_but_a_cancellation_is(game, control):
    game.advance_to("dawn")
    joust = game.announce()
    first, second = (replies.decline(control, joust, [p]) for p in (game.soren, game.wren))
    history.undo(control, first)
    hosting.cancel(control, joust)

    with pytest.raises(Refusal, match="cancels the joust"):
        history.undo(control, second)


def test_a_result_stays_once_its_victor_rides_again(game, control):
    game.to_the_lists()
    result = game.win().result.action
    game.challenge(1, game.maud, game.yelena)

    with pytest.raises(Refusal, match="Maud challenged Yelena"):
        history.undo(control, result)


def test_undoing_the_last_die_puts_the_stakes_back_in_escrow(game, control):
    game.to_the_lists()
    bout = game.start(1)
    at_the_table.award_pass(control, bout, Side.CHALLENGER)
    before = game.state()

    history.undo(control, at_the_table.award_pass(control, bout, Side.CHALLENGER))

    assert game.state() == before
    assert game.escrow(game.soren) == (1, 0)


def test_a_phase_change_is_in_the_way_of_all_before_it(game, control):
    hold = cast_changes.hold(control, game.maud, "captive")
    game.advance()

    with pytest.raises(Refusal, match="Dawn of round 1 began"):
        history.undo(control, hold)


def test_nothing_is_undone_twice_and_an_undo_is_not_undone(game, control):
    award = awards.award(control, [game.maud], Tokens(2), "A feast")
    undo = history.undo(control, award)

    with pytest.raises(Refusal, match="Ada has already undone that"):
        history.undo(control, award)
    with pytest.raises(Refusal, match="cannot be undone"):
        history.undo(control, undo)


def test_a_page_fetched_in_the_background_leaves_the_offer_of_undo_for_the_next(game, laptop):
    game.advance()
    terms = {"venue": game.millford.pk, "hosts": game.maud.pk, "format": "cups", "everyone": "on"}
    leads_to = post(laptop, game.url(f"houses/{game.ashgrove.pk}/host"), **terms)["HX-Redirect"]

    laptop.get(leads_to, headers={"X-Background": "yes"})

    assert f"/{game.campaign.actions.last().pk}/undo" in text(laptop.get(leads_to))
