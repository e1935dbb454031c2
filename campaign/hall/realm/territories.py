"""Land drawn round each region's position, as SVG paths. Nothing here reads a campaign."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from campaign.hall.realm.frame import HEIGHT, WIDTH, Position, Territories, spacing

SEA = 26
CORNER = 170
# How far a line runs between bends. A large realm has fewer, since a phone is sent every one.
FINE_STEP, COARSE_STEP = 18, 48
ROOM_FOR_DETAIL = 110
MAPS_KEPT = 16
# As a share of the distance between regions.
SHORTEST_BORDER = 0.1

# One row for each region: across and down, in the frame's units.
Points = NDArray[np.float64]


@lru_cache(MAPS_KEPT)
def draw(positions: tuple[Position, ...], homes: tuple[int | None, ...]) -> Territories:
    points = np.array(positions) * (WIDTH, HEIGHT)
    span = spacing(len(points))
    whole = cells(points)
    homelands = defaultdict(list)
    for home, cell in zip(homes, whole, strict=True):
        if home is not None:
            homelands[home].append(cell)
    coast = _coast(points)
    outlines = (shapely.union_all(its_own).intersection(coast) for its_own in homelands.values())
    return Territories(
        coast=_path(shapely.union_all(shapely.intersection(whole, coast)), span),
        lands=[_path(cell.intersection(coast), span) for cell in whole],
        marches="".join(_path(outline, span) for outline in outlines),
    )


def touching(positions: tuple[Position, ...]) -> list[tuple[int, int]]:
    """The pairs whose land shares a line, and not just a corner, by their places in the list."""
    points = np.array(positions) * (WIDTH, HEIGHT)
    span = spacing(len(points))
    lands = shapely.intersection(cells(points), _coast(points))
    ones, others = shapely.STRtree(lands).query(lands, "dwithin", distance=1)
    shared = shapely.intersection(shapely.boundary(lands[ones]), shapely.buffer(lands[others], 1))
    wanted = (ones < others) & (shapely.length(shared) > span * SHORTEST_BORDER)
    return sorted(zip(ones[wanted].tolist(), others[wanted].tolist(), strict=True))


def island() -> shapely.Polygon:
    inset = SEA + CORNER
    return shapely.box(inset, inset, WIDTH - inset, HEIGHT - inset).buffer(CORNER)


def cells(points: Points) -> NDArray[np.object_]:
    """For each point, all of the frame that is nearer to it than to any other."""
    frame = shapely.box(0, 0, WIDTH, HEIGHT)
    if len(points) == 1:
        return np.array([frame])
    # Shapely refuses two points in one spot.
    apart = shapely.MultiPoint(points + scatter(len(points)) / 10)
    diagram = shapely.voronoi_polygons(apart, extend_to=frame, ordered=True)
    return np.array(shapely.make_valid(shapely.get_parts(diagram)))


def scatter(count: int) -> Points:
    """Offsets from -0.5 to 0.5 that look random, and are the same every time."""
    nth = np.arange(1, count + 1)[:, None]
    return np.array((nth**2 * (0.7548776662, 0.5698402910)) % 1 - 0.5)


def _coast(points: Points) -> shapely.Geometry:
    """A region that was dragged into the sea takes some land with it."""
    reach = min(spacing(len(points)) / 3, 3 * SEA)
    return island().union(shapely.MultiPoint(points).buffer(reach)).simplify(4)


def _path(shape: shapely.Geometry, span: float) -> str:
    """Each point is moved by where it lies, so two regions agree about the line between them."""
    step = FINE_STEP if span > ROOM_FOR_DETAIL else COARSE_STEP
    rings = shapely.get_rings(shapely.get_parts(shapely.segmentize(shape, step)))
    path = ""
    for ring in rings:
        points = np.rint(_weathered(shapely.get_coordinates(ring)[:-1], span)).astype(int)
        steps = " ".join(map(str, np.diff(points, axis=0).flat)).replace(" -", "-")
        path += f"M{points[0, 0]} {points[0, 1]}l{steps}z"
    return path


def _weathered(points: Points, span: float) -> Points:
    """Waves of three lengths, which turn straight lines into something like rivers and ridges."""
    x, y = (points / min(span, 260)).T
    across = np.sin(4.1 * y + 1.7 * x) + 0.6 * np.sin(9.7 * y - 5.3 * x) + 0.35 * np.sin(23 * y + x)
    down = np.sin(3.7 * x - 2.1 * y) + 0.6 * np.sin(8.9 * x + 4.9 * y) + 0.35 * np.sin(21 * x - y)
    return np.array(points + np.column_stack([across, down]) * min(span, 260) / 24)
