"""A roster as its sheet states it. Nothing here reads a campaign."""

import csv
import io
from collections.abc import Collection, Iterator

from campaign.hall.roster import files
from campaign.hall.roster.answers import LEAVE_OUT, Answers, key_for
from campaign.hall.roster.headings import FIGURES, Column
from campaign.hall.roster.reading import houses, lines, rows
from campaign.hall.roster.reading.layout import Layout
from campaign.hall.roster.reading.lines import NAMES, Line
from campaign.hall.roster.reading.rows import RosterRow
from campaign.hall.roster.sheet import MAX_ROWS, TOO_LONG, Grid
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed

ALWAYS_PRINTED = [*NAMES, Column.RENOWN, Column.INFAMY]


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
        self.faults = list(self.layout.faults())
        if not self.faults:
            self._read(answers, existing_houses)

    def _read(self, answers: Answers, existing_houses: Collection[str]) -> None:
        self.lines = lines.read(self.grid, self.layout, answers)
        if len(self.lines) > MAX_ROWS:
            raise Refusal(TOO_LONG)
        houses.settle(self.lines, answers, existing_houses)
        self.parts = rows.read(self.lines, self.columns, answers)
        for line in self.lines:
            key = key_for("row", line.row)
            if line.fault or answers.given.get(key) == LEAVE_OUT:
                # The empty answer withdraws the other, and leaves the row to be matched afresh.
                answers.choose(key, {"": "Read the row", LEAVE_OUT: "Leave the row out"}, "")
        self.faults = [f"Row {line.row}: {line.fault}" for line in self.lines if line.fault]
        if not self.faults and not any(line.who for line in self.lines):
            row = self.layout.headings.number
            self.faults = [f"Nobody is listed under the headings in row {row}."]

    @property
    def notes(self) -> list[str]:
        return list(self._notes())

    def as_csv(self) -> str:
        figures = [column for column in self.columns if column in FIGURES]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([*ALWAYS_PRINTED, *figures])
        for part in self.parts:
            cells = [getattr(part, column) for column in ALWAYS_PRINTED]
            writer.writerow([*cells, *map(part.figures.get, figures)])
        return text.getvalue()

    def _notes(self) -> Iterator[str]:
        if self.layout.ignored:
            yield f"Ignored, and not stored: {listed(self.layout.ignored)}."
        seated = {part.house for part in self.parts}
        nameless = [line for line in self.lines if not (line.who or line.fault or line.is_left_out)]
        if skipped := [line for line in nameless if line.house not in seated]:
            yield f"Skipped, with no player or character: {_numbers(skipped)}."
        if left_out := [line for line in self.lines if line.is_left_out]:
            yield f"Left out: {_numbers(left_out)}."


def _numbers(some: list[Line]) -> str:
    return f"{'row' if len(some) == 1 else 'rows'} {listed(line.row for line in some)}"
