"""The odds between every two of many riders, for the chances of becoming champion."""

from dataclasses import dataclass, replace

from jousts.rules.sides import Pair
from jousts.rules.tilt.odds import Odds
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.sheet import Sheet


@dataclass(frozen=True)
class Field:
    sheets: frozenset[Sheet]
    rulings: Rulings

    @property
    def nameless(self) -> "Field":
        return replace(self, sheets=frozenset(map(_nameless, self.sheets)))


@dataclass(frozen=True)
class FieldOdds:
    """With no manoeuvres. It has each two different sheets once."""

    between: dict[Pair[Sheet], Odds]

    def goes_through(self, one: Sheet, other: Sheet) -> float:
        """A drawn tilt is ridden again (D2), so only the two chances of winning count."""
        sheets = _nameless(one), _nameless(other)
        if sheets[0] == sheets[1]:
            return 0.5
        odds = self.between.get(sheets) or self.between[sheets[1], sheets[0]].swapped
        decisive = sum(odds.win)
        return odds.win[0] / decisive if decisive else 0.5


def _nameless(sheet: Sheet) -> Sheet:
    return replace(sheet, name="")
