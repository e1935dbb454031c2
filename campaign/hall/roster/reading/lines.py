"""The rows under the headings, as text, and which of them are out of step with their columns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mode

from campaign.hall.roster.answers import LEAVE_OUT, Answers, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.reading import cells
from campaign.hall.roster.reading.layout import Layout
from campaign.hall.roster.sheet import Grid, SheetRow
from campaign.rules.names import folded

TOTALS = {"total", "totals", "grand total"}
NAMES = (Column.HOUSE, Column.PLAYER, Column.CHARACTER, Column.REGION, Column.ALLIANCE)
AS_WRITTEN = "as-written"
# What stands for a House, beside land that has none.
NO_HOUSE = {"neutral", "neutral land", "unclaimed", "nobody"}


@dataclass
class Line:
    """One row while it is being read. A column that the sheet lacks is empty."""

    row: int
    cells: defaultdict[Column, str]
    follows_gap: bool
    is_left_out: bool
    fault: str = ""

    @property
    def house(self) -> str:
        return self.cells[Column.HOUSE]

    @property
    def who(self) -> str:
        """Empty for a row that is no seat, such as a House's name on a row of its own."""
        names = self.cells[Column.CHARACTER], self.cells[Column.PLAYER]
        return next((name for name in names if not cells.is_nothing(name)), "")

    @property
    def is_only_land(self) -> bool:
        """A region and perhaps its borders, with no House and nobody to hold it."""
        has_house = not cells.is_nothing(self.house) and folded(self.house) not in NO_HOUSE
        has_owner = has_house or self.who or not cells.is_nothing(self.cells[Column.ALLIANCE])
        return not has_owner and not cells.is_nothing(self.cells[Column.REGION])

    @property
    def is_wanted(self) -> bool:
        return bool(self.who) and not self.is_left_out


def read(grid: Grid, layout: Layout, answers: Answers) -> list[Line]:
    lines: list[Line] = []
    above: dict[Column, str] = {}
    steps, last_number = _Steps(grid, layout), layout.headings.number
    for row in layout.body:
        picked = layout.pick(row)
        follows_gap, last_number = row.number > last_number + 1, row.number
        # Lists that were joined together, or laid out to print, repeat their headings.
        if picked == layout.pick(layout.headings):
            continue
        if folded(picked[Column.HOUSE]).rstrip(":") in TOTALS:
            picked = {}
        above = {c: above.get(c, v) if cells.is_ditto(v) else v for c, v in picked.items()}
        is_left_out = answers.given.get(key_for("row", row.number)) == LEAVE_OUT
        line = Line(row.number, _with_whole_name(above), follows_gap, is_left_out)
        if not is_left_out:
            steps.check(row, line, answers)
        lines.append(line)
    return lines


def _with_whole_name(picked: dict[Column, str]) -> defaultdict[Column, str]:
    whole = defaultdict(str, picked)
    first, surname = whole[Column.PLAYER], whole.pop(Column.SURNAME, "")
    if not cells.is_nothing(surname) and not f" {folded(first)}".endswith(f" {folded(surname)}"):
        whole[Column.PLAYER] = surname if cells.is_nothing(first) else f"{first} {surname}"
    return whole


class _Steps:
    """A cell too many or too few pushes every later one under the wrong heading."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self.layout = layout
        self.separator = grid.separator
        self.usual = mode([len(row.cells) for row in layout.body] or [0])
        self.width = len(layout.headings.cells) or self.usual
        # What the rows of full length have in each place.
        self.seen: dict[int, set[str]] = defaultdict(set)
        for row in layout.body:
            if len(row.cells) >= self.width:
                for place, cell in enumerate(row.cells):
                    self.seen[place].add(cell)
        # Some lists do go by e-mail address.
        self.has_no_emails = {
            place
            for column, place in layout.places.items()
            if column in NAMES
            and 2 * sum(cells.is_email(row.cell(place)) for row in layout.body) <= len(layout.body)
        }

    def check(self, row: SheetRow, line: Line, answers: Answers) -> None:
        is_long = any(row.cells[self.width :]) or len(row.cells) > max(self.width, self.usual)
        if self.separator and is_long:
            line.fault = (
                "it has more cells than the headings. "
                f"If a name has a {self.separator} in it, put the name in quotation marks."
            )
        elif (place := next(self._misplaced(row), None)) is not None:
            cause = "A cell seems to be missing: " if len(row.cells) < self.width else ""
            cell, heading = cells.quoted(row.cell(place)), self.layout.name(place)
            answer = answers.choose(
                key_for("cells", row.number),
                {LEAVE_OUT: "Leave the row out", AS_WRITTEN: "Read it as it is"},
                LEAVE_OUT,
                question=f"{cause}{cell} looks out of place under “{heading}”.",
                row=row.number,
            )
            line.is_left_out = answer == LEAVE_OUT
            if line.is_left_out:
                # Whatever stands there is no House for the rows below.
                line.cells[Column.HOUSE] = ""

    def _misplaced(self, row: SheetRow) -> Iterator[int]:
        yield from (n for n in sorted(self.has_no_emails) if cells.is_email(row.cell(n)))
        missing = self.width - len(row.cells)
        if missing <= 0 or len(row.cells) == 1:
            return
        # Only a name is evidence: any column may have a 3, or a “yes”.
        names = [place for column, place in self.layout.places.items() if column in NAMES]
        for place, cell in enumerate(row.cells):
            later = (self.seen[n] for n in names if place < n <= place + missing)
            is_strange = not cells.is_nothing(cell) and cell not in self.seen[place]
            if is_strange and any(cell in column for column in later):
                yield place
