"""A tilt written down beforehand, and ridden by rolling whatever it leaves out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from campaign.rules.refusal import Refusal
from jousts.rules.sides import Pair, Side
from jousts.rules.tilt.dice import Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.odds import Pairing, Stances
from jousts.rules.tilt.steps import Due, StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.typed import read_roll
from jousts.services import dice


@dataclass(frozen=True)
class ScriptedRun:
    """What is written for one rider in one pass. A typed roll waits to learn its pool."""

    manoeuvre: Manoeuvre
    catches_breath: bool = True
    rolls: Mapping[StepKind, Roll | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Script:
    pairing: Pairing
    # What each rider does in the passes that are not written.
    habits: Pair[ScriptedRun]
    passes: tuple[Pair[ScriptedRun], ...] = ()

    @property
    def stances(self) -> Stances:
        return self.habits[0].manoeuvre, self.habits[1].manoeuvre

    def ride(self, chance: Random) -> Tilt:
        tilt = Tilt.begin(self.pairing.sheets, self.pairing.rulings)
        while tilt.due:
            due, index = tilt.due[0], tilt.current.number - 1
            parts = self.passes[index] if index < len(self.passes) else self.habits
            with at(f"passes[{index}][{due.side}].{due.step}"):
                tilt = tilt.enter(_entry(parts[due.side], due, chance))
        return tilt

    def unused(self, tilt: Tilt) -> Iterator[str]:
        """Written dice that were never called for, which may be a slip of the narrator's."""
        for index, (parts, ridden) in enumerate(zip(self.passes, tilt.passes, strict=False)):
            for side in Side:
                for step in parts[side].rolls:
                    if not getattr(ridden.runs[side], step):
                        yield f"passes[{index}][{side}].{step}: No {step.label} was due."
        for index in range(len(tilt.passes), len(self.passes)):
            yield f"passes[{index}]: The tilt was already over."


@contextmanager
def at(place: str) -> Iterator[None]:
    """Has a refusal name its place in the file."""
    try:
        yield
    except Refusal as refusal:
        where = f"{place}{refusal.field}" if place.endswith(".") else place
        raise Refusal(refusal.sentence, clause=refusal.clause, field=where) from refusal


def _entry(part: ScriptedRun, due: Due, chance: Random) -> TiltStep:
    if not due.test:
        return TiltStep(due.side, due.step, manoeuvre=part.manoeuvre)
    if (roll := part.rolls.get(due.step)) is not None:
        roll = read_roll(roll, due.test) if isinstance(roll, str) else roll
        return TiltStep(due.side, due.step, roll=roll)
    if due.step is StepKind.BREATH and not part.catches_breath:
        return TiltStep(due.side, due.step)
    return dice.roll_for(due, chance)
