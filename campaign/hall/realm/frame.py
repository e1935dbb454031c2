"""The frame that the map is drawn in, and what its geometry is given and gives back."""

from math import sqrt
from typing import NamedTuple

# A screen stretches it to fit.
WIDTH, HEIGHT = 1600, 1000

# Across and down, from 0 to 1.
Position = tuple[float, float]


class Plot(NamedTuple):
    """What the layout knows of a region. Regions are numbered by their place in the list."""

    home: int | None
    neighbours: tuple[int, ...]
    placed: Position | None


class Territories(NamedTuple):
    coast: str
    # In the order of the positions.
    lands: list[str]
    # The outline of every homeland.
    marches: str


def spacing(count: int) -> float:
    """How far apart that many regions are, when they are evenly spread."""
    return sqrt(WIDTH * HEIGHT / count)
