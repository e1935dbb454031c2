from dataclasses import dataclass
from typing import NamedTuple

from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.sheet import Sheet
from jousts.rules.tilt.test import RollResult


class Count(NamedTuple):
    """Compares as the count does: by strikes, and then by degrees (T9)."""

    strikes: int = 0
    degrees: int = 0


@dataclass(frozen=True)
class Run:
    """One rider's part in one pass, as far as it has been entered."""

    sheet: Sheet
    base: int
    opening_health: int
    opening_count: Count
    manoeuvre: Manoeuvre | None = None
    strike: RollResult | None = None
    seat: RollResult | None = None
    breath: RollResult | None = None
    declined_breath: bool = False
    # What this rider lost to the other's lance, and to the ground.
    wound: int = 0
    fall: int = 0

    @property
    def degrees(self) -> int:
        return self.strike.degrees if self.strike else 0

    @property
    def total(self) -> int:
        """The Fighting total, hit or miss."""
        assert self.strike
        return self.strike.total

    @property
    def count(self) -> Count:
        strikes, degrees = self.opening_count
        return Count(strikes + bool(self.degrees), degrees + self.degrees)

    @property
    def is_unhorsed(self) -> bool:
        return self.seat is not None and not self.seat.is_success

    @property
    def health_before_breath(self) -> int:
        return max(self.opening_health - self.wound - self.fall, 0)

    @property
    def health(self) -> int:
        recovered = self.breath.degrees if self.breath else 0
        return min(self.health_before_breath + recovered, self.sheet.health)

    @property
    def may_catch_breath(self) -> bool:
        return self.health < self.sheet.health and not (self.breath or self.declined_breath)

    def following(self) -> "Run":
        return Run(self.sheet, self.base, self.health, self.count)
