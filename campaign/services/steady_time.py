"""The time for the game's clock and the server's timers, which never goes back (C3).

It is the laptop's time, unless that has been put back. Then it runs on from where it was, until the
laptop's time catches up with it.
"""

import math
import time
from datetime import UTC, datetime

# The furthest that the laptop's clock has been ahead of the monotonic one.
_lead = -math.inf


def timestamp() -> float:
    never_before(time.time())
    return time.monotonic() + _lead


def now() -> datetime:
    return datetime.fromtimestamp(timestamp(), UTC)


def never_before(reached: float) -> None:
    global _lead
    _lead = max(_lead, reached - time.monotonic())
