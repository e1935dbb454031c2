"""Dice rolled by the machine, for a tilt."""

from random import Random, SystemRandom

from jousts.rules.tilt.dice import FACES, Pool, Roll
from jousts.rules.tilt.draft import Draft
from jousts.rules.tilt.steps import Due, TiltStep
from jousts.rules.tilt.tilt import Tilt

SYSTEM = SystemRandom()


def roll(pool: Pool, chance: Random = SYSTEM) -> Roll:
    return Roll(tuple(chance.choice(FACES) for _ in range(pool.rolled)))


def roll_for(due: Due, chance: Random = SYSTEM) -> TiltStep:
    assert due.test, "A manoeuvre is chosen, not rolled."
    return TiltStep(due.side, due.step, roll=roll(due.test.pool, chance))


def roll_out_pass(tilt: Tilt, chance: Random = SYSTEM) -> Tilt:
    """Every roll up to the next choice of manoeuvres or the verdict, breath included."""
    while tilt.due and tilt.due[0].test:
        tilt = tilt.enter(roll_for(tilt.due[0], chance))
    return tilt


def roll_out_draft(draft: Draft, chance: Random = SYSTEM) -> Draft:
    """The same, but what is spare is used and not rolled again. That may run into later passes."""
    number = draft.tilt.current.number
    while (now := draft.tilt.current).number == number and now.due and now.due[0].test:
        draft = draft.enter([roll_for(now.due[0], chance)])
    return draft
