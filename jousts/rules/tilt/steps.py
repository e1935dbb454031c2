"""One step of a pass: what is due, and what is entered for it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypedDict

from campaign.rules.wording import counted
from jousts.rules.sides import Side
from jousts.rules.tilt.dice import Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.test import RollResult, Test


class StepKind(StrEnum):
    MANOEUVRE = "manoeuvre"
    STRIKE = "strike"
    SEAT = "seat"
    BREATH = "breath"

    @property
    def label(self) -> str:
        return "seat test" if self is StepKind.SEAT else self.value

    def verdict_on(self, result: RollResult) -> str:
        """What a roll for this step comes to, in a few words."""
        if self is StepKind.SEAT:
            return "keeps the seat" if result.is_success else "unhorsed"
        if self is StepKind.BREATH:
            return f"recovers up to {result.degrees} Health"
        return f"a strike of {counted(result.degrees, 'degree')}" if result.degrees else "no strike"


class Slot(NamedTuple):
    """Where in a tilt an entry belongs: the pass, whose it is, and which step."""

    number: int
    side: Side
    step: StepKind

    def __str__(self) -> str:
        return f"{self.number}-{self.side}-{self.step}"


@dataclass(frozen=True)
class Due:
    side: Side
    rider: str
    step: StepKind
    # A manoeuvre is chosen, not rolled.
    test: Test | None = None

    def __str__(self) -> str:
        return f"{self.rider}'s {self.step.label}"


class StepColumns(TypedDict):
    """An entry in values that a database can hold."""

    side: int
    step: str
    manoeuvre: str
    faces: str
    kept_sum: int | None


@dataclass(frozen=True)
class TiltStep:
    """A manoeuvre or a roll. Breath with no roll is declined."""

    side: Side
    step: StepKind
    manoeuvre: Manoeuvre | None = None
    roll: Roll | None = None

    @classmethod
    def from_row(
        cls, side: int, step: str, manoeuvre: str = "", faces: str = "", kept_sum: int | None = None
    ) -> "TiltStep":
        roll = Roll(tuple(map(int, faces)), kept_sum) if faces or kept_sum is not None else None
        return cls(Side(side), StepKind(step), Manoeuvre(manoeuvre) if manoeuvre else None, roll)

    @property
    def row(self) -> StepColumns:
        roll = self.roll or Roll()
        return StepColumns(
            side=self.side.value,
            step=self.step.value,
            manoeuvre=self.manoeuvre.value if self.manoeuvre else "",
            faces="".join(map(str, roll.faces)),
            kept_sum=roll.kept_sum,
        )
