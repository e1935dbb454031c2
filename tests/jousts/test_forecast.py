from functools import cache

import pytest

from jousts.rules.cups import MAX_DICE, Scoring, Ties
from jousts.rules.forecast import beats, best_count, forecast


@pytest.mark.parametrize(
    ("scoring", "passes"),
    [
        (Scoring.MATCHED, [3.600, 7.429, 13.996, 19.849, 30.621]),
        (Scoring.ALL_OR_NOTHING, [3.600, 7.531, 14.979, 23.149, 36.742]),
    ],
)
def test_the_table_of_expected_passes(scoring, passes):
    assert [round(forecast((n, n), scoring).passes, 3) for n in (1, 2, 4, 6, 10)] == passes


@pytest.mark.parametrize(
    ("scoring", "ties", "passes"),
    [
        (Scoring.MATCHED, Ties.AGAIN, [3.600, 7.429, 10.843, 13.996, 19.849, 30.621]),
        (Scoring.MATCHED, Ties.BOTH, [3.600, 4.857, 6.207, 7.627, 10.614, 16.939]),
        (Scoring.ALL_OR_NOTHING, Ties.BOTH, [3.600, 4.848, 6.157, 7.486, 10.093, 15.700]),
    ],
)
def test_the_table_follows_the_ruling_on_ties(scoring, ties, passes):
    found = [forecast((n, n), scoring, ties).passes for n in (1, 2, 3, 4, 6, 10)]

    assert [round(expected, 3) for expected in found] == passes


def test_one_die_against_three_when_a_tie_removes_dice():
    found = forecast((1, 3), Scoring.MATCHED, Ties.BOTH)

    assert (round(found.challenger_wins, 4), round(found.passes, 3)) == (0.6005, 4.780)


def test_one_die_against_three():
    assert round(forecast((1, 3), Scoring.MATCHED).challenger_wins, 4) == 0.7268


def test_nearly_half_the_passes_of_a_six_dice_bout_are_ties():
    @cache
    def decided(mine, theirs):
        if not (mine and theirs):
            return 0
        win, lose = beats(mine, theirs, Scoring.MATCHED), beats(theirs, mine, Scoring.MATCHED)
        return 1 + (win * decided(mine - 1, theirs) + lose * decided(mine, theirs - 1)) / (
            win + lose
        )

    assert round(1 - decided(6, 6) / forecast((6, 6), Scoring.MATCHED).passes, 2) == 0.47


def test_under_matched_the_best_claim_is_the_whole_cup():
    assert [best_count(n, Scoring.MATCHED) for n in (1, 6, MAX_DICE)] == [1, 6, MAX_DICE]


def test_the_fullest_cups_are_an_even_match():
    assert forecast((MAX_DICE,) * 2, Scoring.MATCHED).challenger_wins == pytest.approx(0.5)
