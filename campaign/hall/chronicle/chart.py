"""Where a chart of standing puts things, in percentages, so that it fits any width."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

from campaign.hall.chronicle.standings_history import Series

MAX_TICKS = 8
# With more lines than this, only the leaders are drawn boldly.
MAX_BOLD = 12
LEADERS = 6
# Labels sit in equal rows beside the plot, so they cannot overlap. Many make the chart taller.
MIN_ROWS = 12


@dataclass(frozen=True)
class Trace:
    series: Series
    is_bold: bool
    # As an SVG polyline takes them.
    points: str
    end: tuple[float, float]
    standing: int


@dataclass(frozen=True)
class Label:
    trace: Trace
    y: float


@dataclass(frozen=True)
class Chart:
    # The leader first.
    traces: list[Trace]
    # From the top, with None for a row that is empty.
    rows: list[Label | None]
    # Each tick's figure, and where it goes.
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]

    @classmethod
    def of(
        cls,
        every_series: Sequence[Series],
        *,
        picked: Collection[int] = (),
        until: int | None = None,
        max_labels: int | None = None,
    ) -> "Chart":
        """`until` stops the lines at that round and keeps the axes, so that a chart can grow."""
        axes = Axes.around(every_series)
        shown = [(series, _known(series, until)) for series in every_series]
        shown = [(series, known) for series, known in shown if known]
        shown.sort(key=lambda one: -one[1][-1][1])
        if not picked:
            leaders = shown if len(shown) <= MAX_BOLD else shown[:LEADERS]
            picked = [series.pk for series, _ in leaders]
        traces = [axes.trace(series, known, is_bold=series.pk in picked) for series, known in shown]
        return cls(traces, _rows(traces[:max_labels]), axes.across, axes.up)

    @property
    def labels(self) -> list[Label]:
        return [label for label in self.rows if label]

    @property
    def unlabelled(self) -> int:
        return len(self.traces) - len(self.labels)

    @property
    def back_to_front(self) -> list[Trace]:
        return sorted(self.traces, key=lambda trace: (trace.is_bold, trace.standing))


class Axes:
    def __init__(self, last_round: int, low: int, high: int, step: int) -> None:
        self.low, self.high = low, high
        self.xs = [round(100 * number / max(last_round, 1), 1) for number in range(last_round + 1)]
        self.across = list(enumerate(self.xs))[:: _step(last_round)]
        self.up = [(standing, self.y(standing)) for standing in range(low, high + 1, step)]

    @classmethod
    def around(cls, every_series: Sequence[Series]) -> "Axes":
        figures = {0, *(n for series in every_series for n in series.standings if n is not None)}
        step = _step(max(figures) - min(figures))
        low = min(figures) // step * step
        high = max(-(-max(figures) // step) * step, low + step)
        return cls(len(every_series[0].standings) - 1, low, high, step)

    def y(self, standing: int) -> float:
        return 1000 * (self.high - standing) // (self.high - self.low) / 10

    def trace(self, series: Series, known: list[tuple[int, int]], *, is_bold: bool) -> Trace:
        points = [(self.xs[number], self.y(standing)) for number, standing in known]
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        return Trace(series, is_bold, path, end=points[-1], standing=known[-1][1])


def _known(series: Series, until: int | None) -> list[tuple[int, int]]:
    """Each round that they were in, with their standing."""
    standings = series.standings if until is None else series.standings[: until + 1]
    return [(number, figure) for number, figure in enumerate(standings) if figure is not None]


def _rows(traces: Sequence[Trace]) -> list[Label | None]:
    """Each label goes level with its line's end, or as near as those around it allow."""
    total = max(len(traces), MIN_ROWS)
    rows: list[Label | None] = [None] * total
    row = -1
    for nth, trace in enumerate(traces):
        level = int(trace.end[1] * total / 100)
        last_with_room = total - (len(traces) - nth)
        row = min(max(level, row + 1), last_with_room)
        rows[row] = Label(trace, round(100 * (row + 0.5) / total, 1))
    return rows


def _step(span: int) -> int:
    steps = (figure * 10**power for power in count() for figure in (1, 2, 5))
    return int(next(step for step in steps if span <= step * MAX_TICKS))
