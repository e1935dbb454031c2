"""Where a chart of standing puts things, in percentages, so that it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from campaign.services.standings import Place

# The stylesheet has this many patterns of line, each with its own marker.
MAX_LINES = 6
MAX_TICKS = 8
MAX_MARKERS = 12


@dataclass(frozen=True)
class Course:
    """A House's or player's standing after each round: None for rounds that they were not in."""

    pk: int
    name: str
    standings: list[int | None]


def courses(rounds: Sequence[Sequence[Place[Any]]]) -> list[Course]:
    """The present leader first, and the retired last."""
    found: dict[int, Course] = {}
    for number, places in reversed(list(enumerate(rounds))):
        for place in places:
            if place.who.pk not in found:
                found[place.who.pk] = Course(place.who.pk, str(place.who), [None] * len(rounds))
            found[place.who.pk].standings[number] = place.tokens.standing
    return list(found.values())


@dataclass(frozen=True)
class Trace:
    name: str
    points: list[tuple[float, float]]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def markers(self) -> list[tuple[float, float]]:
        """Thinned on a long campaign, where they would hide the line's pattern."""
        return self.points[::-1][:: 1 + len(self.points) // MAX_MARKERS]


@dataclass(frozen=True)
class Chart:
    traces: list[Trace]
    backdrop: list[Trace]
    # Each tick's figure, and where it goes.
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]
    # The traces' standings, a row for each round.
    rows: list[tuple[int | None, ...]]

    @classmethod
    def of(cls, chosen: Sequence[Course], others: Sequence[Course] = ()) -> "Chart":
        """The others are drawn faintly behind, to show the field."""
        last = len(chosen[0].standings) - 1
        figures = [0, *(n for one in (*chosen, *others) for n in one.standings if n is not None)]
        step = _step(max(figures) - min(figures))
        low = min(figures) // step * step
        high = max(-(-max(figures) // step) * step, low + step)

        def x(number: int) -> float:
            return round(100 * number / max(last, 1), 2)

        def y(standing: int) -> float:
            return round(100 * (high - standing) / (high - low), 2)

        def trace(course: Course) -> Trace:
            known = enumerate(course.standings)
            return Trace(course.name, [(x(i), y(n)) for i, n in known if n is not None])

        return cls(
            [trace(course) for course in chosen],
            [trace(course) for course in others],
            [(number, x(number)) for number in range(0, last + 1, _step(last))],
            [(standing, y(standing)) for standing in range(low, high + 1, step)],
            list(zip(*(course.standings for course in chosen), strict=True)),
        )


def _step(span: int) -> int:
    steps = (figure * 10**power for power in count() for figure in (1, 2, 5))
    return int(next(step for step in steps if span <= step * MAX_TICKS))
