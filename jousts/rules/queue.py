"""Pairs who wait for Control to open their bout (W13)."""

import heapq
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

# From one rider's phone.
MAX_CHALLENGES_A_ROUND = 20


class Fate(StrEnum):
    """What became of a challenge."""

    OPENED = "opened"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"
    # Until Control says which of the next two it is.
    DECLINED = "declined"
    EXCUSED = "excused"
    DEMURRED = "demurred"
    # Only in a knock-out.
    WALKOVER = "walkover"
    RESEATED = "reseated"


@dataclass(frozen=True)
class Booking:
    """Two riders, and the seconds of riding that they are expected to need."""

    riders: Collection[str]
    seconds: float


def finishing_times(riding: Collection[Booking], queued: Iterable[Booking]) -> list[float]:
    """Seconds from now until each queued bout ends, if as many are kept open as are open now."""
    tables = sorted(bout.seconds for bout in riding) or [0.0]
    free_at = {rider: bout.seconds for bout in riding for rider in bout.riders}
    times = []
    for bout in queued:
        start = max(tables[0], *(free_at.get(rider, 0) for rider in bout.riders))
        end = start + bout.seconds
        heapq.heapreplace(tables, end)
        free_at |= dict.fromkeys(bout.riders, end)
        times.append(end)
    return times
