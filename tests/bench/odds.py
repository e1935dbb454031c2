"""Times the exact odds against their targets, on one core: uv run python tests/bench/odds.py"""

import os
import sys
from dataclasses import replace
from time import perf_counter

from jousts.rules.tilt.field import Field
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.sheet import Sheet
from jousts.services.odds_worker import ONE_CORE

os.environ.update(ONE_CORE)

# Numpy reads those settings as it is imported.
from jousts.rules.tilt import exact_odds, pass_chances

RUNS = 3

A = Sheet(fighting=5, spears=2, animal_handling=3, ride=1, endurance=4, strength=2, armour=9)
B = Sheet(fighting=4, animal_handling=4, ride=2, endurance=3, strength=1, armour=5)
# The slowest rider that a search of the legal sheets found. Against a twin they have the most
# Health, strike with every number of degrees, and are often unhorsed together.
ANVIL = Sheet(fighting=10, spears=1, animal_handling=5, endurance=10, armour=5, health_mod=20)
ANVIL = replace(ANVIL, passive_mod=7, seat_mod=-8, damage_mod=-7)

# No two alike, so that all 120 pairings are worked out.
SIXTEEN = frozenset(
    replace(A, fighting=3 + n % 4, spears=n % 3, animal_handling=3 + n // 4 % 3, armour=4 + n // 2)
    for n in range(16)
)

TRIALS = [
    ("A tourney of sixteen", exact_odds.among, Field(SIXTEEN, Rulings()), 5),
    ("The grid for the example riders", exact_odds.grid, Pairing((A, B), Rulings()), 0.3),
    ("A against a twin, 12 passes", exact_odds.odds, Pairing((A, A), Rulings(12)), 0.3),
    ("The worst pairing, 12 passes", exact_odds.odds, Pairing((ANVIL, ANVIL), Rulings(12)), 2),
]


def seconds(work_out, pairing):
    pass_chances.kept_sums.cache_clear()
    start = perf_counter()
    work_out(pairing)
    return perf_counter() - start


def main():
    missed = False
    for title, work_out, pairing, target in TRIALS:
        median = sorted(seconds(work_out, pairing) for _ in range(RUNS))[RUNS // 2]
        missed |= median >= target
        sys.stdout.write(f"{title:34}{median:7.3f} s   target {target} s\n")
    whole = seconds(exact_odds.grid, Pairing((ANVIL, replace(ANVIL, armour=4)), Rulings(12)))
    sys.stdout.write(f"{'A grid of such pairings, once':34}{whole:7.3f} s\n")
    return missed


if __name__ == "__main__":
    sys.exit(main())
