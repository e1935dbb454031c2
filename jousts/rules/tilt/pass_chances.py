"""What one pass can do to one rider, as chances. Imports numpy."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jousts.rules.sides import Side
from jousts.rules.tilt.dice import FACES, Pool
from jousts.rules.tilt.odds import Pairing, Stances
from jousts.rules.tilt.test import MAX_DEGREES, Test

Chances: TypeAlias = NDArray[np.float64]

DEGREES = range(MAX_DEGREES + 1)
SEATED, UNHORSED = 0, 1


@dataclass(frozen=True)
class PassChances:
    """Health is indexed by how much of it is lost, and degrees are the opponent's."""

    # [seated or unhorsed, degrees, lost before, lost after breath], of those still standing
    survives: Chances
    # [degrees, lost before]
    felled: Chances
    # [degrees]: each Fighting total that the opponent may have had, and its chance, given those
    totals: list[dict[int, float]]

    @classmethod
    def of(cls, pairing: Pairing, stances: Stances, side: Side) -> "PassChances":
        rider, opponent = pairing.sheets[side], pairing.sheets[side.other]
        strike = opponent.strike_test(stances[side.other], rider, stances[side])
        base = opponent.base(pairing.rulings.damage_rank)
        struck = _degrees(strike)

        survives = np.zeros((2, len(DEGREES), rider.health, rider.health))
        felled = np.zeros((len(DEGREES), rider.health))
        for degrees in DEGREES:
            falls = _degrees(rider.seat_test(stances[side], degrees))[0] if degrees else 0.0
            wound = rider.wound(base, degrees)
            for seat, chance, loss in (SEATED, 1 - falls, wound), (UNHORSED, falls, wound + base):
                chance = max(chance, 0.0) * struck[degrees]
                survives[seat, degrees] = chance * np.eye(rider.health, k=loss)
                felled[degrees, max(rider.health - loss, 0) :] += chance

        totals: list[dict[int, float]] = [{} for _ in DEGREES]
        for total, chance in _totals(strike).items():
            totals[strike.degrees(total)][total] = chance / struck[strike.degrees(total)]
        return cls(survives @ _recovery(rider.breath_test(), rider.health), felled, totals)


def _recovery(breath: Test, health: int) -> Chances:
    """[lost before breath, lost after]"""
    recovery, lost = np.zeros((health, health)), np.arange(health)
    for degrees, chance in enumerate(_degrees(breath)):
        recovery[lost, np.maximum(lost - degrees, 0)] += chance
    return recovery


def _degrees(test: Test) -> list[float]:
    chances = [0.0] * len(DEGREES)
    for total, chance in _totals(test).items():
        chances[test.degrees(total)] += chance
    return chances


def _totals(test: Test) -> dict[int, float]:
    return {kept + test.modifier: chance for kept, chance in kept_sums(test.pool).items()}


@cache
def kept_sums(pool: Pool) -> dict[int, float]:
    """Counts rolls by how many dice show each face, from the highest face down."""
    ways = Counter({(0, 0): 1})
    for face in reversed(FACES):
        further: Counter[tuple[int, int]] = Counter()
        for (placed, kept_sum), count in ways.items():
            left, room = pool.rolled - placed, max(pool.kept - placed, 0)
            for showing in range(left + 1):
                reached = placed + showing, kept_sum + face * min(showing, room)
                further[reached] += count * comb(left, showing)
        ways = further
    rolls = len(FACES) ** pool.rolled
    return {kept: count / rolls for (placed, kept), count in ways.items() if placed == pool.rolled}
