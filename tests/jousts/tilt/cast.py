"""The standing riders, and a short way to write a pass."""

from dataclasses import replace
from pathlib import Path

from jousts.rules.sides import Side
from jousts.rules.tilt.dice import Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.sheet import Sheet
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.typed import read_roll

EXAMPLE = Path(__file__).parents[2] / "examples" / "tilt.json"
FIRST, SECOND = Side

A = Sheet(
    name="A", fighting=5, spears=2, animal_handling=3, ride=1, endurance=4, strength=2, armour=9
)
B = Sheet(name="B", fighting=4, animal_handling=4, ride=2, endurance=3, strength=1, armour=5)
# Strikes with 5 to 30 against 12 for 5 a degree, keeps the seat with 3 to 18, and has 12 Health.
MAUD = Sheet(name="Maud", fighting=5, spears=1, animal_handling=3, endurance=4)
PIERS = replace(MAUD, name="Piers")


def begin(*sheets, first=FIRST, **rulings):
    return Tilt.begin(sheets or (MAUD, PIERS), Rulings(**rulings), first)


def choose(tilt, *manoeuvres):
    chosen = zip(Side, manoeuvres or ("none", "none"), strict=True)
    return tilt.replay(TiltStep(side, StepKind.MANOEUVRE, Manoeuvre(each)) for side, each in chosen)


def type_in(tilt, *rolls):
    for typed in rolls:
        (due,) = tilt.due
        tilt = tilt.enter(TiltStep(due.side, due.step, roll=read_roll(typed, due.test)))
    return tilt


def ride(tilt, strikes, seats=(18, 18)):
    """A pass with no manoeuvres, given as kept sums, in which breath is declined."""
    tilt = choose(tilt)
    while tilt.due and (due := tilt.due[0]).test:
        sums = {StepKind.STRIKE: strikes, StepKind.SEAT: seats}.get(due.step)
        tilt = tilt.enter(TiltStep(due.side, due.step, roll=sums and Roll(kept_sum=sums[due.side])))
    return tilt


def example(*sheets):
    tilt = choose(begin(*(sheets or (A, B))), "none", "high_in_the_saddle")
    tilt = type_in(tilt, "3 4 1 5 3 5", "3 5 3 2", "1 4 6 1", "6 2 4 5 2 3", "1 1 6")
    return type_in(choose(tilt, "aggressive", "none"), "6 2 6 4 6 3", "5 1 1 3", "1 2 3 3 1 1")
