import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import corrections, wagers
from jousts.services.corrections import Slip
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Pledge

TWO_EACH = Pledge(Tokens(2)), Pledge(Tokens(2))


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


def test_a_late_bout_is_listed_and_unhorses_in_its_own_round_and_pays_now(game, control):
    first = game.today.round
    game.advance_to("dawn")
    slip = Slip(TWO_EACH, State.WON, Side.CHALLENGED)

    action = corrections.enter_late(control, first, (game.wren, game.piers), slip)

    assert (game.purse(game.wren), game.purse(game.piers)) == ((1, 3), (5, 3))
    assert (RoundJousts(first).unhorsed, game.round_jousts.unhorsed) == ({game.wren.pk}, set())
    assert (game.bout(action).round, action.round_number) == (first, 2)


def test_a_late_bout_still_needs_a_wager_that_makes_sense(game, control):
    slip = Slip((Pledge(Tokens(3)), Pledge(Tokens(1))), State.DRAWN)

    with pytest.raises(Refusal, match="2 short"):
        corrections.enter_late(control, game.today.round, (game.maud, game.soren), slip)


def test_a_correction_moves_the_difference_and_later_bouts_stand(game, control):
    wrong = game.win(1)
    later = game.win(1, game.maud, game.yelena)

    corrections.correct(control, wrong, Slip(TWO_EACH, State.WON, Side.CHALLENGED), "Misheard")

    assert (game.purse(game.maud), game.purse(game.soren)) == ((2, 3), (5, 3))
    assert game.bout(later).victor is Side.CHALLENGER
    assert game.round_jousts.unhorsed == {game.maud.pk, game.yelena.pk}


def test_voiding_winnings_already_spent_leaves_a_debt(game, control):
    bout = game.win(2)
    awards.give(control, game.maud, game.wren, Tokens(5))

    corrections.void(control, bout, "Loaded dice")

    assert (game.purse(game.maud), game.purse(game.soren)) == ((-2, 3), (3, 3))
    assert game.round_jousts.unhorsed == set()


def test_voiding_a_demurral_takes_back_its_infamy(game, control):
    bout = game.challenge()
    wagers.demur(control, bout, Side.CHALLENGED, infamy=2)

    corrections.void(control, bout, "Wrong rider")

    assert game.purse(game.soren) == (3, 3)


def test_a_void_bout_can_be_corrected_back(game, control):
    bout = game.win(2)
    corrections.void(control, bout, "Loaded dice")

    corrections.correct(control, bout, Slip(TWO_EACH, State.WON, Side.CHALLENGER), "Fair after all")

    assert game.purse(game.maud) == (5, 3)


def test_only_a_finished_bout_is_corrected(game, control):
    with pytest.raises(Refusal, match="still open"):
        corrections.void(control, game.start(), "Too soon")


def test_a_void_bout_is_offered_again_in_its_own_round_with_its_stakes(game, control, laptop):
    bout = game.win(2)
    game.advance_to("dawn")
    corrections.void(control, bout, "The wrong rider")
    again = game.url(f"bouts/{bout.pk}/again")
    assert again in laptop.get(game.url(f"bouts/{bout.pk}")).text

    filled_in = laptop.get(again).context["form"].initial

    wanted = {"round": 1, "challenger": game.maud.pk, "challenged": game.soren.pk, "renown_1": 2}
    assert wanted.items() <= filled_in.items()
