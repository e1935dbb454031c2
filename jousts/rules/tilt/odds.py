"""What odds are asked about, and what comes back (T11). `exact_odds` works them out."""

from dataclasses import dataclass, replace
from itertools import product
from typing import TypeAlias

from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.sheet import Sheet

# The manoeuvre that each rider holds throughout.
Stances: TypeAlias = Pair[Manoeuvre]

PLAIN: Stances = (Manoeuvre.NONE, Manoeuvre.NONE)
EVERY_STANCE: tuple[Stances, ...] = tuple(product(Manoeuvre, Manoeuvre))


@dataclass(frozen=True)
class Pairing:
    sheets: Pair[Sheet]
    rulings: Rulings

    @property
    def nameless(self) -> "Pairing":
        return replace(self, sheets=pair(lambda side: replace(self.sheets[side], name="")))

    def seen_by(self, side: Side) -> "Pairing":
        """With that rider first, so that the grid's rows and its chances are theirs."""
        return replace(self, sheets=(self.sheets[side], self.sheets[side.other]))


@dataclass(frozen=True)
class Odds:
    win: Pair[float]
    draw: float

    @property
    def swapped(self) -> "Odds":
        return Odds((self.win[1], self.win[0]), self.draw)


@dataclass(frozen=True)
class OddsGrid:
    """The odds of every manoeuvre against every other."""

    cells: dict[Stances, Odds]

    @property
    def plain(self) -> Odds:
        return self.cells[PLAIN]

    @property
    def rows(self) -> list[tuple[Manoeuvre, list[Odds]]]:
        """A row for each manoeuvre of the first rider's."""
        return [(own, [self.cells[own, theirs] for theirs in Manoeuvre]) for own in Manoeuvre]

    @property
    def columns(self) -> list[Manoeuvre]:
        return list(Manoeuvre)

    @property
    def has_draws(self) -> bool:
        return any(odds.draw for odds in self.cells.values())
