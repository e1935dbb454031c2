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


def victory(won: object, lost: object, format_: str) -> str:
    """A tilt can be lost on the count, by a rider who never fell."""
    return f"{won} beat {lost} at the tilt" if format_ == Format.TILT else f"{won} unhorsed {lost}"
