import pytest

from campaign.rules.banners import Custody
from campaign.rules.battles import Army, Bonus, Force, LordBonus, TallyLine, lord_bonus, tally

KEPT, LENT, MINDED = Custody


def points(attack, defence, initiative=None):
    forces = Force(attack), Force(defence)
    return tuple(sum(line.points for line in tally(forces, army, initiative)) for army in Army)


@pytest.mark.parametrize(
    ("banners", "expected"),
    [
        ((2, 2), (1, 2)),
        ((3, 2), (1, 3)),
        ((4, 2), (2, 3)),
        ((6, 2), (3, 3)),
        ((1, 3), (2, 4)),
        ((1, 0), (1, 3)),
        ((2, 0), (2, 3)),
        ((0, 0), (1, 2)),
    ],
)
def test_numbers_and_initiative(banners, expected):
    assert points(*banners) == expected


def test_control_can_give_the_initiative():
    assert points(3, 2, Army.ATTACK) == (2, 2)


def test_controls_points_are_a_line_of_their_own():
    forces = Force(1, extras=[TallyLine("A ruse", 2)]), Force(1)

    assert tally(forces, Army.ATTACK)[-1] == TallyLine("A ruse", 2)


@pytest.mark.parametrize(
    ("banners", "ruling", "facts", "bonus"),
    [
        ([KEPT, KEPT, LENT], "per_lord", {}, Bonus(1)),
        ([KEPT, KEPT, LENT], "per_banner", {}, Bonus(2)),
        ([LENT, MINDED], "per_lord", {}, Bonus(0, "no banner of their own")),
        ([KEPT], "per_lord", {"in_person": False}, Bonus(0, "not there in person")),
        ([KEPT], "per_lord", {"held": "captive"}, Bonus(0, "held (captive)")),
        ([KEPT], "per_lord", {"occupied": "jousting"}, Bonus(0, "jousting", can_overrule=True)),
    ],
)
def test_the_banner_lord_bonus(banners, ruling, facts, bonus):
    facts = {"in_person": True, "held": "", "occupied": ""} | facts

    assert lord_bonus(banners, LordBonus(ruling), **facts) == bonus
