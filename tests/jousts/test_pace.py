"""The rulings that shorten a cup bout, calling it on the dice, and how long bouts should take."""

import re
from urllib.parse import urlencode

import pytest

from campaign.rules.refusal import Refusal
from campaign.services import history
from jousts.models import Rulings
from jousts.rules.cups import Cups, Ties
from jousts.rules.queue import Booking, finishing_times
from jousts.rules.sides import Side
from jousts.services import cups
from jousts.services.cup_state import cups_of
from tests.jousts import at_the_table
from tests.pages import errors, filled_in, save, text

CHALLENGER, CHALLENGED = Side


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


@pytest.mark.parametrize(("dice", "left"), [((4, 2), (3, 1)), ((1, 3), (1, 2)), ((1, 1), (1, 1))])
def test_a_tie_can_remove_a_die_from_each_cup_but_never_the_last(dice, left):
    after = Cups(dice, first=CHALLENGER, ties=Ties.BOTH).after(None)

    assert (after.dice, after.first, after.victor) == (left, CHALLENGER, None)


def test_a_bout_keeps_the_cap_and_the_ties_that_it_began_with(game, control):
    game.rule(most_dice=3, ties="both")
    bout = game.start(3)
    game.rule(most_dice=100, ties="again")

    at_the_table.award_pass(control, bout, None)

    assert cups_of(game.bout(bout)).dice == (2, 2)
    assert game.escrow(game.maud) == (3, 0)


@pytest.mark.parametrize(
    ("winners", "leader", "renown"), [([CHALLENGED], CHALLENGED, 1), ([None], None, 3)]
)
def test_on_the_dice_fewer_left_wins_and_level_is_a_draw(game, control, winners, leader, renown):
    bout = game.start(2)
    for winner in winners:
        at_the_table.award_pass(control, bout, winner)
    before = game.state()

    called = cups.call_on_the_dice(control, bout, leader)

    assert (game.bout(bout).victor, game.purse(game.maud)) == (leader, (renown, 3))
    history.undo(control, called)
    assert game.state() == before


def test_a_bout_is_not_called_for_a_rider_who_has_just_lost_the_lead(game, control):
    bout = game.start(2)
    at_the_table.award_pass(control, bout, CHALLENGED)

    with pytest.raises(Refusal, match="4 left for Maud and 3 left for Søren"):
        cups.call_on_the_dice(control, bout, None)


def test_saving_leaves_alone_each_ruling_that_was_not_changed(game, laptop):
    save(laptop, game.url("rulings"), ties="both", most_dice=3)
    save(laptop, game.url("rulings"), scoring="all_or_nothing")

    saved = Rulings.of(game.campaign)
    assert (saved.ties, saved.most_dice, saved.scoring) == ("both", 3, "all_or_nothing")
    for most in (0, 101, ""):
        assert (
            "from 1 to 100"
            in errors(save(laptop, game.url("rulings"), most_dice=most))["most_dice"]
        )


def test_the_rulings_page_gives_the_minutes_before_anything_is_saved(game, laptop):
    def minutes(path):
        return re.findall(r"<b>(\d+)</b></td>", text(laptop.get(game.url(path))))

    typed = filled_in(laptop, game.url("rulings")) | {"ties": "both", "most_dice": 6}
    assert minutes("rulings") == ["3", "6", "11"]
    assert minutes(f"rulings/pace?{urlencode(typed)}") == ["2", "3", "4"]
    assert Rulings.of(game.campaign).ties == "again"


def test_queued_bouts_follow_each_other_at_as_many_tables_as_are_open():
    riding = [Booking("ab", 60), Booking("cd", 100)]
    queued = [Booking("ef", 100), Booking("eg", 100), Booking("hi", 100)]

    assert finishing_times(riding, queued) == [160, 260, 260]
    assert finishing_times([], queued) == [100, 200, 300]
