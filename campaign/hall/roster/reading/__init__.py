"""A roster as its sheet states it. Nothing here reads a campaign."""

import csv
import io
from collections import defaultdict
from collections.abc import Collection, Iterator

from campaign.hall.roster import files
from campaign.hall.roster.answers import LEAVE_OUT, Answers, key_for
from campaign.hall.roster.headings import FIGURES, Column
from campaign.hall.roster.reading import houses, lands, lines, rows
from campaign.hall.roster.reading.lands import LandRow
from campaign.hall.roster.reading.layout import Layout
from campaign.hall.roster.reading.lines import NAMES, Line
from campaign.hall.roster.reading.rows import RosterRow
from campaign.hall.roster.sheet import MAX_ROWS, TOO_LONG, Grid
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed

ALWAYS_PRINTED = [*NAMES, Column.RENOWN, Column.INFAMY]
PRINTED_IF_THERE = [*FIGURES, Column.ROLE, Column.BORDERS]


class Roster:
    """It is read as far as it can be, so that a preview can show what is wrong in its place."""

    def __init__(self, grid: Grid, answers: Answers, existing_houses: Collection[str] = ()) -> None:
        if not grid.rows:
            raise Refusal("There is nothing in that.")
        self.grid = grid = files.as_answered(grid, answers)
        self.layout = Layout(grid, answers)
        # An empty cell says "none". A column that the sheet lacks says nothing.
        self.columns = [column for column in Column if column in self.layout.places]
        if Column.SURNAME in self.columns and Column.PLAYER not in self.columns:
            self.columns.append(Column.PLAYER)
        self.lines: list[Line] = []
        self.parts: list[RosterRow] = []
        self.lands: list[LandRow] = []
        self.faults = list(self.layout.faults())
        if not self.faults:
            self._read(answers, existing_houses)

    def _read(self, answers: Answers, existing_houses: Collection[str]) -> None:
        self.lines = lines.read(self.grid, self.layout, answers)
        if len(self.lines) > MAX_ROWS:
            raise Refusal(TOO_LONG)
        # Neutral land takes no House from the row above it.
        of_seats = [line for line in self.lines if not line.is_only_land]
        houses.settle(of_seats, answers, existing_houses)
        self.parts = rows.read(of_seats, self.columns, answers)
        self.lands = list(lands.read(self.lines))
        for line in self.lines:
            key = key_for("row", line.row)
            if line.fault or line.is_only_land or answers.given.get(key) == LEAVE_OUT:
                # The empty answer withdraws the other, and leaves the row to be matched afresh.
                answers.choose(key, {"": "Read the row", LEAVE_OUT: "Leave the row out"}, "")
        self.faults = [f"Row {line.row}: {line.fault}" for line in self.lines if line.fault]
        if not (self.faults or self.lands or any(line.who for line in self.lines)):
            row = self.layout.headings.number
            self.faults = [f"Nobody is listed under the headings in row {row}."]

    @property
    def notes(self) -> list[str]:
        return list(self._notes())

    def as_csv(self) -> str:
        extras = [column for column in self.columns if column in PRINTED_IF_THERE]
        by_row: dict[int, dict[str, object]] = defaultdict(dict)
        for land in self.lands:
            by_row[land.row] = {"region": land.region, "borders": "; ".join(land.borders)}
        for part in self.parts:
            by_row[part.row] |= vars(part) | part.figures
        text = io.StringIO()
        writer: csv.DictWriter[str] = csv.DictWriter(
            text, [*ALWAYS_PRINTED, *extras], extrasaction="ignore", lineterminator="\n"
        )
        writer.writeheader()
        writer.writerows(by_row[row] for row in sorted(by_row))
        return text.getvalue()

    def _notes(self) -> Iterator[str]:
        if self.layout.ignored:
            yield f"Ignored, and not stored: {listed(self.layout.ignored)}."
        seated = {part.house for part in self.parts}
        nameless = [
            line
            for line in self.lines
            if not (line.who or line.fault or line.is_left_out or line.is_only_land)
        ]
        if skipped := [line for line in nameless if line.house not in seated]:
            yield f"Skipped, with no player or character: {_numbers(skipped)}."
        if left_out := [line for line in self.lines if line.is_left_out]:
            yield f"Left out: {_numbers(left_out)}."


def _numbers(some: list[Line]) -> str:
    return f"{'row' if len(some) == 1 else 'rows'} {listed(line.row for line in some)}"
