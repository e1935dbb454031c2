import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import gifts, history
from jousts.models import Bout
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts, wagers
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.jousts import at_the_table
from tests.pages import ask_to_put_right, put_right

TWO_EACH = Pledge(Tokens(2)), Pledge(Tokens(2))


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


def test_a_late_bout_is_listed_and_unhorses_in_its_own_round_and_pays_now(game, control):
    first = game.today.round
    game.advance_to("dawn")
    slip = paper(TWO_EACH, State.WON, Side.CHALLENGED)

    action = game.enter_late(first, (game.wren, game.piers), slip)

    assert (game.purse(game.wren), game.purse(game.piers)) == ((1, 3), (5, 3))
    assert (RoundJousts(first).unhorsed, game.round_jousts.unhorsed) == ({game.wren.pk}, set())
    assert (game.bout(action).round, action.round_number) == (first, 2)


def test_a_late_bout_still_needs_a_wager_that_makes_sense(game, control):
    slip = paper((Pledge(Tokens(3)), Pledge(Tokens(1))), State.DRAWN)

    with pytest.raises(Refusal, match="2 short"):
        game.enter_late(game.today.round, (game.maud, game.soren), slip)


def test_a_correction_moves_the_difference_and_later_bouts_stand(game, control):
    wrong = game.win(1)
    later = game.win(1, game.maud, game.yelena)

    game.put_right(wrong, paper(TWO_EACH, State.WON, Side.CHALLENGED), "Misheard")

    assert (game.purse(game.maud), game.purse(game.soren)) == ((2, 3), (5, 3))
    assert game.bout(later).victor is Side.CHALLENGER
    assert game.round_jousts.unhorsed == {game.maud.pk, game.yelena.pk}


def test_voiding_winnings_already_spent_leaves_a_debt(game, control):
    bout = game.win(2)
    gifts.give(control, game.maud, game.wren, Tokens(5))

    game.void(bout, "Loaded dice")

    assert (game.purse(game.maud), game.purse(game.soren)) == ((-2, 3), (3, 3))
    assert game.round_jousts.unhorsed == set()


def test_voiding_a_demurral_takes_back_its_infamy(game, control):
    bout = game.challenge()
    wagers.demur(control, bout, Side.CHALLENGED, infamy=2)

    game.void(bout, "Wrong rider")

    assert game.purse(game.soren) == (3, 3)


def test_a_void_bout_can_be_corrected_back(game, control):
    bout = game.win(2)
    game.void(bout, "Loaded dice")

    game.put_right(bout, paper(TWO_EACH, State.WON, Side.CHALLENGER), "Fair after all")

    assert game.purse(game.maud) == (5, 3)


def test_only_a_finished_bout_is_offered_to_be_put_right(game, laptop):
    bout = game.start()
    assert "Put right" not in laptop.get(game.url(f"bouts/{bout.pk}")).text

    bouts.call(game.control, bout, Side.CHALLENGER)

    assert game.put_right_url(bout) in laptop.get(game.url(f"bouts/{bout.pk}")).text


def test_a_bout_with_the_wrong_rider_keeps_its_number_and_passes(game, control, laptop):
    wrong = game.start(2)
    at_the_table.award_pass(control, wrong, Side.CHALLENGER)
    bouts.call(control, wrong, Side.CHALLENGER)
    wrong = game.bout(wrong)
    game.advance_to("dawn")
    passes = list(wrong.passes.all())

    put_right(laptop, game.put_right_url(wrong), challenged=game.yelena.pk)

    [right] = Bout.objects.whole()
    assert (right.number, right.rider_ids) == (1, (game.maud.pk, game.yelena.pk))
    assert (list(right.passes.all()), right.result.when) == (passes, wrong.result.when)
    assert [game.purse(one)[0] for one in (game.maud, game.soren, game.yelena)] == [5, 3, 1]

    history.undo(control, right.result.action)
    assert game.bout(right).rider_ids == (game.maud.pk, game.soren.pk)
    assert [game.purse(one)[0] for one in (game.maud, game.soren, game.yelena)] == [5, 1, 3]


def test_the_result_names_the_rider_who_has_been_picked(game, laptop):
    url, picked = game.put_right_url(game.win(2)), {"challenged": game.yelena.pk, "ending": "1"}

    assert "The challenged won (Søren)" in laptop.get(url).text
    assert "The challenged won (Yelena)" in laptop.get(url, picked).text
    assert "Yelena unhorsed Maud" in ask_to_put_right(laptop, url, **picked).text


def test_a_demurral_becomes_a_win_with_one_change(game, control, laptop):
    bout = game.challenge(2)
    wagers.demur(control, bout, Side.CHALLENGED, 1)

    put_right(laptop, game.put_right_url(bout), ending="1")

    assert [game.purse(one) for one in (game.maud, game.soren)] == [(1, 3), (5, 3)]
