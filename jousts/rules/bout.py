from dataclasses import dataclass
from enum import StrEnum

from jousts.rules.sides import Pair, Side


class Format(StrEnum):
    CUPS = "cups"
    TILT = "tilt"

    @property
    def defeat(self) -> str:
        """What a rider who loses has done, as in "Maud has lost a tilt"."""
        match self:
            case Format.CUPS:
                return "been unhorsed"
            case Format.TILT:
                return "lost a tilt"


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


def ending(state: State, side: Side | None, names: Pair[object], format_: Format) -> str:
    """How a bout ended, with no full stop. `side` is the victor, or the rider who demurred."""
    if side is None:
        return f"The bout between {names[0]} and {names[1]} was {state}"
    one, other = names[side], names[side.other]
    if state is State.DEMURRED:
        return f"{one} demurred against {other}"
    match format_:
        case Format.CUPS:
            return f"{one} unhorsed {other}"
        case Format.TILT:
            # A tilt can be lost on the count, by a rider who never fell.
            return f"{one} beat {other} at the tilt"
