"""Odds for pages. They are worked out in other processes, so no table waits for the GIL."""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.field import Field, FieldOdds
from jousts.rules.tilt.odds import OddsGrid, Pairing

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked", Pairing, Field)
Answered = TypeVar("Answered")

REMEMBERED = 256
TIMEOUT_SECONDS = 300
PACKAGES = Path(__file__).resolve().parents[2]
# Left alone, numpy's linear algebra takes every core.
ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


def in_a_process(question: Pairing | Field, niceness: int = 2) -> Any:
    """A new process each time: it costs numpy's import, but none idles or outlives the server."""
    worker = subprocess.run(
        [sys.executable, "-m", "jousts.services.odds_worker", str(niceness)],
        input=pickle.dumps(question),
        capture_output=True,
        cwd=PACKAGES,
        env=os.environ | ONE_CORE,
        timeout=TIMEOUT_SECONDS,
    )
    if worker.returncode:
        raise ChildProcessError(worker.stderr.decode(errors="replace"))
    return pickle.loads(worker.stdout)


class Oddsmaker(Generic[Asked, Answered]):
    """Keeps no queue. Whoever finds it busy asks again, so odds nobody awaits are never begun."""

    def __init__(
        self, work_out: Callable[[Asked], Answered] = in_a_process, at_once: int = 2, seats: int = 3
    ) -> None:
        """`seats` is how many may wait, since each who does holds one of the server's threads."""
        self._at_once = at_once
        self._work_out: Callable[[Asked], Answered] = work_out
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
            answer = self._asked[question] = Future()
        threading.Thread(target=self._answer, args=[question, answer], daemon=True).start()
        return answer

    def _answer(self, question: Asked, answer: Future[Answered]) -> None:
        try:
            answer.set_result(self._work_out(question))
        except Exception as error:
            logger.exception("Could not work out the odds of %s", question)
            answer.set_exception(error)


ForPairings = Oddsmaker[Pairing, OddsGrid]

# One each, so that the Table never finds its own busy with a hall's phones or with a stranger.
for_tables = ForPairings()
for_phones = ForPairings(partial(in_a_process, niceness=4), at_once=1, seats=1)
for_strangers = ForPairings(partial(in_a_process, niceness=6), at_once=1, seats=1)
for_champions = Oddsmaker[Field, FieldOdds](partial(in_a_process, niceness=6), at_once=1, seats=1)
