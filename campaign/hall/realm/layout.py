"""Positions for regions that nobody has placed, by homeland and by border, the same each time."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from campaign.hall.realm import territories
from campaign.hall.realm.frame import HEIGHT, WIDTH, Plot, Position, spacing
from campaign.hall.realm.territories import MAPS_KEPT, SEA, Points

# Following borders takes time by the square of the regions. Past this, only homelands count.
MOST_BY_BORDER = 500
PULLS = 80
EVENINGS = 6
# Names are wider than they are tall, so land is cut to match.
NAME_SHAPE = 1.3


class Area(NamedTuple):
    corner: Points
    size: Points


Ties = list[set[int]]


@lru_cache(MAPS_KEPT)
def positions(plots: tuple[Plot, ...]) -> tuple[Position, ...]:
    if not plots:
        return ()
    points = _in_gaps(plots) if any(plot.placed for plot in plots) else _afresh(plots)
    found = ((round(x / WIDTH, 3), round(y / HEIGHT, 3)) for x, y in points.tolist())
    return tuple(plot.placed or position for plot, position in zip(plots, found, strict=True))


def _afresh(plots: tuple[Plot, ...]) -> Points:
    """Each group of regions that belong together has its share of the island."""
    ties = _ties(plots)
    groups = list(_groups(ties))
    points = np.zeros((len(plots), 2))
    frame = Area(np.full(2, float(SEA)), np.array([WIDTH, HEIGHT]) - 2.0 * SEA)
    for group, area in zip(groups, _shares(frame, [len(group) for group in groups]), strict=True):
        if len(plots) <= MOST_BY_BORDER and any(plots[nth].neighbours for nth in group):
            points[group] = _by_border(group, ties, area)
        else:
            points[group] = _middles(_shares(area, [1] * len(group)))
    points += territories.scatter(len(plots)) * spacing(len(plots)) * 0.45
    # Moving each to the middle of its own land evens them out, and keeps their order.
    island = territories.island()
    for _ in range(EVENINGS):
        lands = shapely.intersection(territories.cells(points), island)
        ashore = ~shapely.is_empty(lands)
        points[ashore] = shapely.get_coordinates(shapely.centroid(lands[ashore]))
    return points


def _ties(plots: tuple[Plot, ...]) -> Ties:
    """A region is tied to its neighbours, and to any of its homeland that no border leads to."""
    follows_borders = len(plots) <= MOST_BY_BORDER
    ties = [set(plot.neighbours) if follows_borders else set() for plot in plots]
    group_of = {nth: group[0] for group in _groups(ties) for nth in group}
    first_of: dict[int, int] = {}
    for nth, plot in enumerate(plots):
        first = nth if plot.home is None else first_of.setdefault(plot.home, nth)
        if group_of[first] != group_of[nth]:
            ties[first].add(nth)
            ties[nth].add(first)
    return ties


def _steps_from(start: int, ties: Ties) -> dict[int, int]:
    steps, waiting = {start: 0}, deque([start])
    while waiting:
        here = waiting.popleft()
        for there in ties[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                waiting.append(there)
    return steps


def _groups(ties: Ties) -> Iterator[list[int]]:
    seen: set[int] = set()
    for nth in range(len(ties)):
        if nth not in seen:
            group = sorted(_steps_from(nth, ties))
            seen.update(group)
            yield group


def _shares(area: Area, weights: list[int]) -> list[Area]:
    """In rows, with a part of the area for each weight."""
    width, height = area.size
    rows = min(max(round((len(weights) * NAME_SHAPE * height / width) ** 0.5), 1), len(weights))
    total, before = sum(weights), 0
    by_row = defaultdict(list)
    for weight in weights:
        by_row[int((before + weight / 2) * rows / total)].append(weight)
        before += weight
    shares, top = [], 0.0
    for row in by_row.values():
        left, tall = 0.0, height * sum(row) / total
        for weight in row:
            wide = width * weight / sum(row)
            shares.append(Area(area.corner + np.array([left, top]), np.array([wide, tall])))
            left += wide
        top += tall
    return shares


def _middles(areas: list[Area]) -> Points:
    return np.array([area.corner + area.size / 2 for area in areas])


def _by_border(group: list[int], ties: Ties, area: Area) -> Points:
    """As far apart on the map as they are in borders crossed, as nearly as can be."""
    walks = (_steps_from(nth, ties) for nth in group)
    steps = np.array([[walk[nth] for nth in group] for walk in walks], dtype=float)
    points = _turned_to_fit(_pulled_into_shape(steps), area)
    # Halfway to their ranks, so that a crowded corner spreads out and an empty one fills.
    ranks = (points.argsort(axis=0, kind="stable").argsort(axis=0) + 0.5) / len(group)
    spread = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return np.array(area.corner + area.size * (0.05 + 0.9 * (spread + ranks) / 2))


def _pulled_into_shape(steps: Points) -> Points:
    """Stress majorisation, starting from each region's distance to four far-flung ones."""
    west = steps[0].argmax()
    east = steps[west].argmax()
    north = np.minimum(steps[west], steps[east]).argmax()
    south = (steps[north] + np.minimum(steps[west], steps[east])).argmax()
    start = np.column_stack([steps[west] - steps[east], steps[north] - steps[south]]) / 2
    # As complex numbers, so that a difference is both a distance and a direction.
    points = (start + territories.scatter(len(steps)) / 2) @ (1, 1j)
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    for _ in range(PULLS):
        gaps = points[:, None] - points
        wanted = points + gaps * (steps / np.maximum(np.abs(gaps), 1e-9))
        points = (points + (weights * wanted).sum(axis=1) / weights.sum(axis=1)) / 2
    return np.column_stack([points.real, points.imag])


def _turned_to_fit(points: Points, area: Area) -> Points:
    def turned(angle: float) -> Points:
        cos, sin = np.cos(angle), np.sin(angle)
        return np.array(points @ [[cos, sin], [-sin, cos]])

    def misfit(candidate: Points) -> float:
        shares = np.ptp(candidate, axis=0) / area.size
        return round(float(shares.max() + shares.sum()), 9)

    return min(map(turned, np.radians(range(0, 180, 5))), key=misfit)


def _in_gaps(plots: tuple[Plot, ...]) -> Points:
    """Placed regions stay put. Each of the rest takes a gap near its neighbours or its homeland."""
    points: Points = np.array([plot.placed or (0, 0) for plot in plots]) * (WIDTH, HEIGHT)
    settled = {nth for nth, plot in enumerate(plots) if plot.placed}
    if len(settled) == len(plots):
        return points
    span = spacing(len(plots))
    across, down = (np.arange(span / 3, side - span / 3, span / 4) for side in (WIDTH, HEIGHT))
    spots = np.array([(x, y) for x in across for y in down])

    def distances_to(point: Points) -> Points:
        return np.array(np.hypot(*(spots - point).T))

    room = np.full(len(spots), span)
    homelands: dict[int | None, list[int]] = defaultdict(list)
    for nth in sorted(range(len(plots)), key=lambda nth: nth not in settled):
        plot = plots[nth]
        if nth not in settled:
            kin = [one for one in plot.neighbours if one in settled] or homelands[plot.home]
            far = distances_to(points[kin].mean(axis=0)) if kin else 0
            points[nth] = spots[(room - far / 4).argmax()]
            settled.add(nth)
        room = np.minimum(room, distances_to(points[nth]))
        if plot.home is not None:
            homelands[plot.home].append(nth)
    return points
