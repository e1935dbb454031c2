"""Odds for pages. They are worked out in other processes, so no table waits for the GIL."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from typing import Any, Generic, TypeVar

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.field import Field, FieldOdds
from jousts.rules.tilt.odds import OddsGrid, Pairing
from jousts.services import odds_worker

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked", Pairing, Field)
Answered = TypeVar("Answered")

REMEMBERED = 256


def processes(count: int, niceness: int = 2) -> Executor:
    """Each starts when it is first needed. They are spawned, since the server has threads."""
    return ProcessPoolExecutor(count, get_context("spawn"), odds_worker.begin, (niceness,))


class Oddsmaker(Generic[Asked, Answered]):
    """Keeps no queue. Whoever finds it busy asks again, so odds nobody awaits are never begun."""

    def __init__(
        self,
        work_out: Callable[[Any], Any] = odds_worker.answer,
        new_pool: Callable[[int], Executor] = processes,
        at_once: int = 2,
        seats: int = 3,
    ) -> None:
        """`seats` is how many may wait, since each who does holds one of the server's threads."""
        self._at_once = at_once
        self._work_out = work_out
        self._new_pool = new_pool
        self._pool: Executor | None = None
        self._lock = threading.Lock()
        self._seats = threading.Semaphore(seats)
        self._asked: OrderedDict[Asked, Future[Answered]] = OrderedDict()

    def ask(self, question: Asked, *, wait: float = 0) -> Answered | None:
        """None if it is not ready within `wait` seconds."""
        question = question.nameless
        if not (answer := self._begin(question)):
            return None
        is_seated = self._seats.acquire(blocking=False)
        try:
            failure = answer.exception(wait if is_seated else 0)
        except TimeoutError:
            return None
        finally:
            if is_seated:
                self._seats.release()
        if failure:
            logger.error("Could not work out the odds of %s: %r", question, failure)
            with self._lock:
                self._asked.pop(question, None)
            raise Refusal("The odds could not be worked out. The tilt can go on without them.")
        return answer.result()

    def _begin(self, question: Asked) -> Future[Answered] | None:
        with self._lock:
            if question in self._asked:
                self._asked.move_to_end(question)
                return self._asked[question]
            finished = [each for each, answer in self._asked.items() if answer.done()]
            if len(self._asked) - len(finished) >= self._at_once:
                return None
            if len(finished) >= REMEMBERED:
                del self._asked[finished[0]]
            self._asked[question] = self._submit(question)
            return self._asked[question]

    def _submit(self, question: Asked) -> Future[Answered]:
        if self._pool:
            # A pool is broken for good once one of its processes has been killed.
            with suppress(BrokenExecutor):
                return self._pool.submit(self._work_out, question)
        self._pool = self._new_pool(self._at_once)
        return self._pool.submit(self._work_out, question)


ForPairings = Oddsmaker[Pairing, OddsGrid]

# One each, so that the Table never finds its own busy with a hall's phones or with a stranger.
for_tables = ForPairings()
for_phones = ForPairings(new_pool=partial(processes, niceness=4), at_once=1, seats=1)
for_strangers = ForPairings(new_pool=partial(processes, niceness=6), at_once=1, seats=1)
for_champions = Oddsmaker[Field, FieldOdds](
    new_pool=partial(processes, niceness=6), at_once=1, seats=1
)
