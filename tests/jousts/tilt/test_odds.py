from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from math import sqrt
from random import Random

import pytest

from jousts.rules.tilt import exact_odds
from jousts.rules.tilt.dice import FACES, Pool, Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.odds import PLAIN, Pairing
from jousts.rules.tilt.pass_chances import kept_sums
from jousts.rules.tilt.rulings import DamageRank, Rulings
from jousts.rules.tilt.sheet import Sheet
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt
from jousts.services import dice
from tests.jousts.tilt.cast import FIRST, MAUD, SECOND, A, B, choose

BOLD_AND_BRACED = (Manoeuvre.AGGRESSIVE, Manoeuvre.BRACED)
PAGE = Sheet(fighting=2, spears=1, animal_handling=1, endurance=1, seat_mod=7, health_mod=3)


def chances(pairing, stances=PLAIN):
    odds = exact_odds.odds(pairing, stances)
    return {FIRST: odds.win[FIRST], SECOND: odds.win[SECOND], None: odds.draw}


@pytest.mark.parametrize(
    ("sheets", "stances", "victor", "chance"),
    [
        ((A, B), PLAIN, FIRST, 0.802170),
        ((A, B), BOLD_AND_BRACED, FIRST, 0.914103),
        ((A, A), PLAIN, None, 0.021910),
    ],
)
def test_the_odds_are_those_in_the_rules(sheets, stances, victor, chance):
    assert chances(Pairing(sheets, Rulings()), stances)[victor] == pytest.approx(chance, abs=5e-7)


@pytest.mark.parametrize("pool", [Pool(1, 1), Pool(4, 3), Pool(5, 2)])
def test_kept_sums_agree_with_listing_every_roll(pool):
    rolls = list(product(FACES, repeat=pool.rolled))
    sums = Counter(sum(sorted(faces)[-pool.kept :]) for faces in rolls)
    assert kept_sums(pool) == {kept: count / len(rolls) for kept, count in sums.items()}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("sheets", "rulings", "stances"),
    [
        ((A, B), Rulings(), BOLD_AND_BRACED),
        ((A, A), Rulings(), PLAIN),
        ((replace(MAUD, armour=9, seat_mod=5), A), Rulings(12, DamageRank.ANIMAL_HANDLING), PLAIN),
    ],
)
def test_the_odds_agree_with_seeded_rides(sheets, rulings, stances):
    rides, chance, victors = 1000, Random(1), Counter()
    for _ in range(rides):
        tilt = Tilt.begin(sheets, rulings)
        while tilt.due:
            tilt = dice.roll_out_pass(choose(tilt, *stances), chance)
        victors[tilt.verdict.victor] += 1

    for victor, exact in chances(Pairing(sheets, rulings), stances).items():
        assert abs(victors[victor] / rides - exact) <= 3.5 * sqrt(exact * (1 - exact) / rides)


def ways_to_finish(ridden, chance):
    """Every way that the rolls of a pass can fall. Only a strike's exact total matters."""
    if not ridden.due:
        yield ridden, chance
        return
    (due,) = ridden.due
    alike = defaultdict(dict)
    for kept, share in kept_sums(due.test.pool).items():
        degrees = due.test.degrees(kept + due.test.modifier)
        effect = {StepKind.STRIKE: kept, StepKind.SEAT: bool(degrees), StepKind.BREATH: degrees}[
            due.step
        ]
        alike[effect][kept] = share
    for shares in alike.values():
        entry = TiltStep(due.side, due.step, roll=Roll(kept_sum=min(shares)))
        yield from ways_to_finish(ridden.enter(entry), chance * sum(shares.values()))


def walked(pairing, stances):
    """The odds, from entering every possible roll into the rules themselves."""
    ended = dict.fromkeys([FIRST, SECOND, None], 0.0)
    riding = {Tilt.begin(pairing.sheets, pairing.rulings).current: 1.0}
    while riding:
        following = Counter()
        for opening, reached in riding.items():
            for side in FIRST, SECOND:
                opening = opening.enter(TiltStep(side, StepKind.MANOEUVRE, stances[side]))
            for ridden, chance in ways_to_finish(opening, reached):
                if (verdict := ridden.verdict).ends_tilt:
                    ended[verdict.victor] += chance
                else:
                    following[ridden.following()] += chance
        riding = {ridden: chance for ridden, chance in following.items() if chance > 1e-11}
    return ended


@pytest.mark.thorough
def test_the_odds_agree_to_eight_places_with_walking_every_roll():
    squire = replace(PAGE, fighting=1, fighting_mod=5, armour=1, strength=1, health_mod=1)
    pairing = Pairing((PAGE, squire), Rulings(passes=3))
    stances = (Manoeuvre.HIGH_IN_THE_SADDLE, Manoeuvre.NONE)

    assert chances(pairing, stances) == pytest.approx(walked(pairing, stances), abs=1e-8)


def test_a_rider_who_cannot_lose_is_certain():
    giant = replace(A, fighting_mod=20, damage_mod=20, passive_mod=20)
    assert chances(Pairing((B, giant), Rulings(12))) == {FIRST: 0, SECOND: 1, None: 0}


@pytest.mark.parametrize("sheets", [(A, B), (A, replace(A, name="Twin"))])
def test_the_grid_has_a_row_for_each_manoeuvre_of_the_first_rider(sheets):
    pairing = Pairing(sheets, Rulings())
    for own, row in exact_odds.grid(pairing).rows:
        expected = [chances(pairing, (own, theirs))[FIRST] for theirs in Manoeuvre]
        assert [odds.win[FIRST] for odds in row] == pytest.approx(expected, abs=1e-9)
