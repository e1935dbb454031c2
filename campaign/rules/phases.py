from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum


class TimeOfDay(StrEnum):
    DAWN = "dawn"
    DAY_BREAK = "day_break"
    HIGH_NOON = "high_noon"
    GLOAMING = "gloaming"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()

    @property
    def keeps_secrets(self) -> bool:
        return self in (TimeOfDay.DAWN, TimeOfDay.DAY_BREAK)

    @property
    def following(self) -> "TimeOfDay":
        day = list(TimeOfDay)
        return day[(day.index(self) + 1) % len(day)]


@dataclass(frozen=True)
class Clock:
    """What was left of a phase at one moment. It needs no ticking, so it survives a restart."""

    left: timedelta
    at: datetime
    running: bool

    def read(self, now: datetime) -> "Clock":
        """The same clock at a later moment. In overtime, what is left is negative."""
        # Another server's time may be behind the one that took this reading.
        elapsed = max(now - self.at, timedelta())
        return replace(self, left=self.left - elapsed * self.running, at=now)
