from dataclasses import dataclass
from enum import StrEnum

from jousts.rules.sides import Side


class Format(StrEnum):
    CUPS = "cups"
    TILT = "tilt"


class State(StrEnum):
    OPEN = "open"
    WON = "won"
    DRAWN = "drawn"
    DEMURRED = "demurred"
    ABANDONED = "abandoned"
    VOID = "void"


@dataclass(frozen=True)
class Outcome:
    """How a ridden bout comes out. With no victor, it is a draw."""

    victor: Side | None

    @property
    def state(self) -> State:
        return State.DRAWN if self.victor is None else State.WON
