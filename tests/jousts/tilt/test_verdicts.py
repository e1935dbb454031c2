"""The lines of T9. A strike of 12 has one degree, 17 has two, and 22 has three."""

from dataclasses import replace

import pytest

from jousts.rules.tilt.verdict import Ground
from jousts.rules.tilt.working import workings
from tests.jousts.tilt.cast import FIRST, MAUD, PIERS, SECOND, begin, ride

MISSES = (5, 5)
FALL, HOLD = 3, 18


def decided(tilt):
    return tilt.verdict.line, tilt.verdict.victor


def goes_on_by(tilt):
    assert tilt.verdict is None
    return tilt.passes[-2].verdict.line


def test_line_1_a_rider_at_no_health_loses():
    assert decided(ride(begin(), strikes=(5, 22))) == (1, SECOND)


def test_line_1_holds_even_for_a_victor_who_was_unhorsed():
    tilt = ride(begin(), strikes=(22, 12), seats=(FALL, HOLD))
    assert tilt.current.runs[FIRST].is_unhorsed
    assert decided(tilt) == (1, FIRST)


def test_line_1_is_reached_by_a_fall_which_ignores_armour():
    tilt = ride(begin(MAUD, replace(PIERS, armour=20, health_mod=-7)), (12, 5), seats=(HOLD, FALL))
    assert decided(tilt) == (1, FIRST)


def test_line_2_both_at_no_health_go_to_strikes_before_degrees():
    tilt = ride(ride(begin(), strikes=(5, 12)), strikes=(30, 17))
    assert (tilt.verdict.ground, tilt.verdict.victor) == (Ground.BOTH_FELLED_STRIKES, SECOND)


@pytest.mark.parametrize(
    ("strikes", "ground", "victor"),
    [
        ((27, 26), Ground.BOTH_FELLED_DEGREES, FIRST),
        ((22, 23), Ground.BOTH_FELLED_TOTAL, SECOND),
        ((22, 22), Ground.DRAWN, None),
    ],
)
def test_line_2_then_to_degrees_then_the_fighting_total_then_a_draw(strikes, ground, victor):
    tilt = ride(begin(), strikes)
    assert (tilt.verdict.ground, decided(tilt)) == (ground, (2, victor))


def test_line_3_an_unhorsed_rider_loses_though_ahead_on_the_count():
    assert decided(ride(begin(), strikes=(17, 12), seats=(FALL, HOLD))) == (3, SECOND)


def test_line_3_two_unhorsed_riders_remount():
    tilt = ride(begin(), strikes=(12, 12), seats=(FALL, FALL))
    assert goes_on_by(tilt) == 4
    assert [run.health for run in tilt.current.runs] == [2, 2]
    assert workings(tilt)[0].verdict.startswith("Both are unhorsed, and remount.")


def test_line_4_they_ride_on_while_passes_remain():
    assert goes_on_by(ride(begin(passes=2), strikes=(12, 5))) == 4


def test_line_5_more_strikes_win_the_count_even_if_they_dealt_nothing():
    tilt = begin(replace(MAUD, armour=20), replace(PIERS, armour=20), passes=2)
    assert decided(ride(ride(tilt, strikes=(12, 27)), strikes=(12, 5))) == (5, FIRST)


def test_line_5_more_degrees_win_when_strikes_are_level():
    assert decided(ride(ride(begin(passes=2), strikes=(5, 17)), strikes=(16, 5))) == (5, SECOND)


def test_line_6_a_level_count_brings_a_final_pass_whatever_the_totals():
    tilt = ride(begin(passes=1), strikes=(16, 12))
    assert (goes_on_by(tilt), tilt.current.is_final) == (6, True)


def test_a_final_pass_is_judged_first_by_the_earlier_lines():
    final = ride(begin(passes=1), MISSES)
    assert decided(ride(final, strikes=(16, 12), seats=(FALL, HOLD))) == (3, SECOND)
    assert decided(ride(final, strikes=(12, 11))) == (5, FIRST)


def test_line_7_the_higher_total_wins_a_final_pass_hit_or_miss():
    assert decided(ride(ride(begin(passes=1), strikes=(11, 5)), strikes=(6, 7))) == (7, SECOND)


def test_line_7_equal_totals_bring_another():
    tilt = ride(ride(begin(passes=1), MISSES), MISSES)
    assert goes_on_by(tilt) == 7
    assert decided(ride(tilt, strikes=(13, 12))) == (7, FIRST)
