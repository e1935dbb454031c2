"""What the rows say of the map: each region's borders, and the land that is nobody's."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.hall.roster.headings import Column
from campaign.hall.roster.reading import cells
from campaign.hall.roster.reading.lines import Line
from campaign.rules.refusal import Refusal

MAX_BORDERS = 50


@dataclass(frozen=True)
class LandRow:
    row: int
    region: str
    borders: list[str]
    # The row has no seat.
    is_only_land: bool


def read(lines: list[Line]) -> Iterator[LandRow]:
    """A line that cannot be read is given its fault."""
    for line in lines:
        if line.is_left_out or line.fault:
            continue
        try:
            land = _parse(line)
        except Refusal as refusal:
            line.fault = refusal.sentence
            continue
        if land.region:
            yield land


def _parse(line: Line) -> LandRow:
    region = cells.name(Column.REGION, line.cells[Column.REGION])
    borders = cells.several_names(Column.BORDERS, line.cells[Column.BORDERS])
    if borders and not region:
        raise Refusal(f"it borders {borders[0]}, but names no region of its own.")
    if len(borders) > MAX_BORDERS:
        raise Refusal(f"it has over {MAX_BORDERS} borders.")
    return LandRow(line.row, region, borders, line.is_only_land)
