from dataclasses import replace

import pytest

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import Pool, Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import DamageRank
from tests.jousts.tilt.cast import MAUD, A, B


def test_the_example_riders_have_the_figures_in_the_rules():
    figures = [(sheet.passive, sheet.base(DamageRank.HIGHER), sheet.health) for sheet in (A, B)]
    assert figures == [(13, 7, 12), (18, 5, 9)]


@pytest.mark.parametrize(
    ("fighting", "spears", "pool"),
    [(5, 2, Pool(6, 5)), (5, 1, Pool(5, 5)), (4, 0, Pool(4, 3)), (1, 0, Pool(1, 1))],
)
def test_the_lance_costs_a_die(fighting, spears, pool):
    assert replace(A, fighting=fighting, spears=spears).strike_pool == pool


def test_the_ruling_names_the_rank_in_base_damage():
    rider = replace(A, animal_handling=7)
    assert [A.base(rank) for rank in DamageRank] == [7, 5, 7]
    assert [rider.base(rank) for rank in DamageRank] == [9, 9, 7]


def test_injuries_leave_at_least_one_health_and_no_less_than_no_damage():
    rider = replace(A, health_mod=-20, damage_mod=-20)
    assert (rider.health, rider.base(DamageRank.HIGHER)) == (1, 0)


def test_modifiers_and_manoeuvres_add_up():
    rider = replace(A, fighting_mod=1, seat_mod=-3, passive_mod=4)
    strike = rider.strike_test(Manoeuvre.BRACED, rider, Manoeuvre.DEFENSIVE)
    seat = rider.seat_test(Manoeuvre.BRACED, degrees=3)
    assert (strike.modifier, strike.target, seat.modifier, seat.target) == (-1, 19, -1, 15)


@pytest.mark.parametrize(
    ("field", "value", "sentence"),
    [
        ("fighting", 11, "Fighting is from 1 to 10, not 11."),
        ("endurance", 0, "Endurance is from 1 to 10, not 0."),
        ("spears", 6, "Spears is at most Fighting, which is 5."),
        ("ride", 4, "Ride is at most Animal Handling, which is 3."),
        ("armour", 21, "Armour is from 0 to 20, not 21."),
        ("seat_mod", -21, "Seat modifier is from -20 to 20, not -21."),
    ],
)
def test_a_figure_beyond_its_limit_is_refused(field, value, sentence):
    with pytest.raises(Refusal) as refused:
        replace(A, **{field: value})
    assert (refused.value.field, refused.value.sentence) == (field, sentence)


@pytest.mark.parametrize(
    ("margin", "degrees", "is_critical"),
    [
        (-5, 0, True),
        (-4, 0, False),
        (-1, 0, False),
        (0, 1, False),
        (4, 1, False),
        (5, 2, False),
        (9, 2, False),
        (10, 3, False),
        (14, 3, False),
        (15, 4, False),
        (18, 4, False),
    ],
)
def test_the_margin_gives_the_degrees(margin, degrees, is_critical):
    strike = MAUD.strike_test(Manoeuvre.NONE, MAUD, Manoeuvre.NONE)
    result = strike.taken(Roll(kept_sum=strike.target + margin))
    assert (result.degrees, result.is_critical_failure) == (degrees, is_critical)


@pytest.mark.parametrize("typed", ["High in the Saddle", " HIGH-IN-THE-SADDLE", "highInTheSaddle"])
def test_a_manoeuvre_is_named_in_any_case_or_spacing(typed):
    assert Manoeuvre.read(typed) is Manoeuvre.HIGH_IN_THE_SADDLE


def test_there_is_no_eyes_fixed():
    with pytest.raises(Refusal, match=r"Eyes Fixed.*Defensive and Braced, or none"):
        Manoeuvre.read("Eyes Fixed")
