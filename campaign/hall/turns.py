"""Whose turn it is to have the processor.

Python runs one thread at a time, so work that overlaps only slows all of it. Requests and pushes
therefore take turns, the tables' taps first. One that outlasts its turn runs on beside the next, so
nothing waits long behind an export or a slow database.
"""

import asyncio
import heapq
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import count

TURN_SECONDS = 0.25
# The longest that a tap waits for anything but another tap.
TAP_WAITS_SECONDS = 0.005
GIVES_WAY_SECONDS = 1


class Priority(IntEnum):
    CONTROLS_TAP = auto()
    RIDERS_TAP = auto()
    PUSH = auto()
    PLAYERS_TAP = auto()
    CONTROLS_PAGE = auto()
    ANYONE = auto()

    @property
    def is_a_tap(self) -> bool:
        """At a table."""
        return self <= Priority.RIDERS_TAP


@dataclass(order=True)
class Turn:
    priority: Priority
    order: int
    has_come: asyncio.Future[None] = field(compare=False)
    began: float = field(default=0, compare=False)


class Turns:
    """For the event loop's use, but for `give_way`."""

    def __init__(self) -> None:
        self._waiting: list[Turn] = []
        self._current: Turn | None = None
        self._order = count()
        self._timer: asyncio.TimerHandle | None = None
        self._nothing_urgent = threading.Event()
        self._nothing_urgent.set()

    @property
    def is_crowded(self) -> bool:
        return bool(self._waiting)

    @asynccontextmanager
    async def take(self, priority: Priority) -> AsyncIterator[None]:
        turn = Turn(priority, next(self._order), asyncio.get_running_loop().create_future())
        heapq.heappush(self._waiting, turn)
        try:
            self._move_on()
            await turn.has_come
            yield
        finally:
            if self._current is turn:
                self._current = None
            self._move_on()

    def give_way(self) -> None:
        """For long work to call often, from its thread, holding no lock that a tap needs."""
        self._nothing_urgent.wait(GIVES_WAY_SECONDS)

    def _move_on(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._waiting:
            following = self._waiting[0]
            if following.has_come.cancelled():
                heapq.heappop(self._waiting)
            elif (wait := self._wait_of(following)) > 0:
                self._timer = asyncio.get_running_loop().call_later(wait, self._move_on)
                break
            else:
                self._current = heapq.heappop(self._waiting)
                following.began = time.monotonic()
                following.has_come.set_result(None)
        next_up = [turn for turn in (self._current, *self._waiting[:1]) if turn]
        if any(turn.priority <= Priority.PUSH for turn in next_up):
            self._nothing_urgent.clear()
        else:
            self._nothing_urgent.set()

    def _wait_of(self, following: Turn) -> float:
        if self._current is None:
            return 0
        cuts_in = following.priority.is_a_tap and not self._current.priority.is_a_tap
        allowed = TAP_WAITS_SECONDS if cuts_in else TURN_SECONDS
        return self._current.began + allowed - time.monotonic()


turns = Turns()
