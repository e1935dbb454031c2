"""Slowing down whoever guesses at codes and passwords. Only wrong guesses are counted."""

import threading
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from time import monotonic

MAX_REMEMBERED = 20_000


@dataclass(frozen=True)
class Allowance:
    """So many wrong guesses at once, and then one more every so many seconds."""

    guesses: int
    seconds_each: int


Tally = tuple[Allowance, Hashable]


class Guesses:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        # When each tally will have its whole allowance again.
        self.clear_at: dict[Tally, float] = {}

    def spend(self, tallies: Iterable[Tally]) -> float:
        """Take a guess from each, before it is checked. Returns the wait, or 0 if it may go on."""
        with self.lock:
            now = monotonic()
            owed = {a: max(self.clear_at.get(a, now) - now, 0) + a[0].seconds_each for a in tallies}
            wait = max(debt - a.guesses * a.seconds_each for (a, _), debt in owed.items())
            if wait > 0:
                return wait
            if len(self.clear_at) > MAX_REMEMBERED:
                self.clear_at = {a: at for a, at in self.clear_at.items() if at > now}
            self.clear_at |= {tally: now + debt for tally, debt in owed.items()}
            return 0

    def refund(self, tallies: Iterable[Tally]) -> None:
        with self.lock:
            for tally in self.clear_at.keys() & tallies:
                self.clear_at[tally] -= tally[0].seconds_each


guesses = Guesses()
