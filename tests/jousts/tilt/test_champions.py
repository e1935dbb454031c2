"""The exact chances of becoming champion, against tourneys that are really ridden."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from jousts.rules.bracket import Bracket
from jousts.rules.tilt import exact_odds
from jousts.rules.tilt.field import Field
from jousts.rules.tilt.rulings import Rulings
from jousts.services import dice
from tests.jousts.test_bracket import ride
from tests.jousts.tilt.cast import MAUD, PIERS, A, B, begin, choose

RIDERS = [A, B, MAUD, PIERS, replace(B, name="C", fighting=5, armour=8)]


def victor(one, other, chance):
    """A drawn tilt is ridden again."""
    tilt = begin(one, other)
    while not tilt.verdict:
        tilt = dice.roll_out_pass(choose(tilt), chance)
    return victor(one, other, chance) if tilt.verdict.victor is None else tilt.verdict.victor


@pytest.mark.parametrize("rides", [300, pytest.param(6000, marks=pytest.mark.thorough)])
def test_the_chances_sum_to_1_and_agree_with_seeded_rides(rides):
    bracket, chance = Bracket(RIDERS, {}), Random(1)
    odds = exact_odds.among(Field(frozenset(RIDERS), Rulings()).nameless)

    exact = bracket.chances(odds.goes_through)
    champions = Counter(
        ride(bracket, lambda *pair: victor(*pair, chance), most=4).champion for _ in range(rides)
    )

    assert sum(exact.values()) == pytest.approx(1)
    for rider, share in exact.items():
        spread = (share * (1 - share) / rides) ** 0.5
        assert champions[rider] / rides == pytest.approx(share, abs=3.5 * spread), rider.name
