"""All of the map that play does not change: positions, borders, land and the picture.

The geometry is imported when a map is first drawn, or every command would wait for NumPy to load.
"""

# ruff: noqa: PLC0415

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from statistics import fmean

from campaign.hall.realm.frame import HEIGHT, WIDTH, Plot, Position, Territories, spacing
from campaign.models import MapPicture, Region
from campaign.services.cast import Cast

# A name on the map is broken into lines of about this many letters, and never more than the most.
LINE = 11
LONGEST_LINE = 16
MOST_LINES = 2
# Round a shield, as a share of the distance between regions.
CLEARANCE = 0.22


@dataclass(frozen=True)
class Spot:
    """A name, and where it is on the map."""

    name: str
    position: Position

    @property
    def x(self) -> str:
        return f"{round(self.position[0] * 100, 1):g}%"

    @property
    def y(self) -> str:
        return f"{round(self.position[1] * 100, 1):g}%"

    @cached_property
    def lines(self) -> list[str]:
        longest_word = max(map(len, self.name.split()), default=0)
        width = min(max(LINE, longest_word, len(self.name) * 2 // 3), LONGEST_LINE)
        return textwrap.wrap(self.name, width, max_lines=MOST_LINES, placeholder="…")


class Atlas:
    """Retired regions are left out, of past rounds too."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        # In the order that they were added, so that renaming one moves nothing.
        self.regions = {
            pk: land.region for pk, land in sorted(cast.lands.items()) if not land.region.retired
        }

    @cached_property
    def spots(self) -> dict[int, Spot]:
        from campaign.hall.realm import layout

        nth = {pk: number for number, pk in enumerate(self.regions)}
        plots = tuple(
            Plot(
                region.home_id,
                tuple(sorted(nth[other] for other in self.cast.neighbours(pk))),
                _as_placed(region),
            )
            for pk, region in self.regions.items()
        )
        placed = zip(self.regions.values(), layout.positions(plots), strict=True)
        return {region.pk: Spot(region.name, position) for region, position in placed}

    @cached_property
    def picture(self) -> MapPicture | None:
        found = MapPicture.objects.filter(campaign=self.cast.campaign)
        return found.defer("small", "large").first()

    @property
    def ratio(self) -> str:
        """Its width over its height."""
        picture = self.picture
        return f"{picture.width / picture.height if picture else WIDTH / HEIGHT:.4f}"

    @cached_property
    def territories(self) -> Territories:
        from campaign.hall.realm import territories

        positions = tuple(spot.position for spot in self.spots.values())
        return territories.draw(positions, tuple(one.home_id for one in self.regions.values()))

    @cached_property
    def outlines(self) -> dict[int, str]:
        return dict(zip(self.regions, self.territories.lands, strict=True))

    def touching(self) -> list[tuple[int, int]]:
        """Pairs of regions, whether or not they have a border."""
        from campaign.hall.realm import territories

        ids, positions = list(self.spots), tuple(spot.position for spot in self.spots.values())
        pairs = territories.touching(positions) if positions else []
        return [(ids[one], ids[other]) for one, other in pairs]

    @cached_property
    def borders(self) -> list[tuple[int, int]]:
        pairs = ((pk, other) for pk in self.regions for other in sorted(self.cast.neighbours(pk)))
        return [(pk, other) for pk, other in pairs if pk < other]

    @property
    def cut_off(self) -> list[Region]:
        """Once there are borders, nobody can attack these, or from them (B1)."""
        alone = [region for pk, region in self.regions.items() if not self.cast.neighbours(pk)]
        return alone if self.borders else []

    def short_of(self, region_id: int, coming_from: int) -> Spot:
        """Where an arrow between two regions stops, so as to leave this one's shield clear."""
        (x, y), (from_x, from_y) = (self.spots[pk].position for pk in (region_id, coming_from))
        length = hypot((from_x - x) * WIDTH, (from_y - y) * HEIGHT)
        clearance = CLEARANCE * spacing(len(self.regions))
        share = clearance / max(length, 3 * clearance)
        stop = x + (from_x - x) * share, y + (from_y - y) * share
        return Spot(self.regions[region_id].name, stop)

    @cached_property
    def roads(self) -> str:
        """A line for every border, since land can touch on the map without one."""

        def point(pk: int) -> str:
            across, down = self.spots[pk].position
            return f"{round(across * WIDTH)} {round(down * HEIGHT)}"

        return "".join(f"M{point(pk)} {point(other)}" for pk, other in self.borders)

    @cached_property
    def homelands(self) -> dict[int, Spot]:
        """Each House's name, in the middle of its home regions."""
        positions = defaultdict(list)
        for pk, region in self.regions.items():
            if region.home_id:
                positions[region.home_id].append(self.spots[pk].position)
        return {pk: Spot(self.cast.houses[pk].name, _middle(own)) for pk, own in positions.items()}


def _middle(positions: list[Position]) -> Position:
    return fmean(across for across, _ in positions), fmean(down for _, down in positions)


def _as_placed(region: Region) -> Position | None:
    return None if region.across is None or region.down is None else (region.across, region.down)
