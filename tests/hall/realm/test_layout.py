"""A map with no set-up: where regions go, and the land that is drawn round them."""

import re
from math import dist
from random import Random

import numpy as np
import pytest
import shapely

from campaign.hall.realm import layout, territories
from campaign.hall.realm.frame import HEIGHT, WIDTH, Plot


def homelands(count, size=4):
    return tuple(Plot(nth // size, (), None) for nth in range(count))


def in_units(positions):
    return np.array(positions) * (WIDTH, HEIGHT)


def polygon(path):
    steps = [int(number) for number in re.findall(r"-?\d+", path)]
    return shapely.Polygon(np.reshape(steps, (-1, 2)).cumsum(axis=0))


@pytest.mark.parametrize("count", [1, 2, 3, 8, 40, 300])
def test_each_region_has_land_of_its_own_and_each_homeland_is_in_one_piece(count):
    plots = homelands(count)
    positions = layout.positions(plots)

    drawn = territories.draw(positions, tuple(plot.home for plot in plots))

    lands = [polygon(path) for path in drawn.lands]
    assert all(shapely.contains(lands, shapely.points(in_units(positions))))
    assert sum(land.area for land in lands) > 0.85 * WIDTH * HEIGHT
    assert min(land.area for land in lands) > 0.4 * WIDTH * HEIGHT / count
    assert drawn.marches.count("M") == len({plot.home for plot in plots})
    assert layout.positions.__wrapped__(plots) == positions


def test_regions_that_border_are_side_by_side_in_whatever_order_they_were_listed():
    squares = [(x, y) for x in range(8) for y in range(5)]
    Random(1).shuffle(squares)
    plots = tuple(
        Plot(None, tuple(nth for nth, other in enumerate(squares) if dist(one, other) == 1), None)
        for one in squares
    )

    lands = territories.cells(in_units(layout.positions(plots)))

    pairs = [(nth, other) for nth, plot in enumerate(plots) for other in plot.neighbours]
    assert all(lands[one].intersects(lands[other]) for one, other in pairs)


def test_a_region_that_is_added_later_goes_by_its_homeland_and_moves_no_other():
    before = layout.positions(homelands(40))
    placed = [Plot(nth // 4, (), position) for nth, position in enumerate(before)]

    *after, added = layout.positions((*placed, Plot(0, (), None)))

    assert tuple(after) == before
    assert min(range(40), key=lambda nth: dist(before[nth], added)) < 4
    assert min(dist(position, added) for position in before) > 0.03


@pytest.mark.parametrize(
    "positions",
    [((0.5, 0.5),) * 5, ((0, 0), (1, 1), (0, 1), (1, 0)), ((0.1, 0.5), (0.2, 0.5), (0.3, 0.5))],
    ids=["in a heap", "in the corners", "in a line"],
)
def test_land_is_drawn_wherever_regions_are_dragged(positions):
    drawn = territories.draw(positions, (1,) * len(positions))

    assert [path[0] for path in drawn.lands] == ["M"] * len(positions)
