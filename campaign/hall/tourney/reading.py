"""A list of riders and their abilities, from the same kinds of file as a roster."""

from dataclasses import dataclass, field
from typing import Any

from campaign.hall.roster import headings
from campaign.hall.roster.headings import FIGURES, REQUIRED_FIGURES, Column
from campaign.hall.roster.reading import cells
from campaign.hall.roster.sheet import MAX_TITLE_ROWS, Faults, Grid, SheetRow, column_letter
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from jousts.rules.bracket import MAX_RIDERS
from jousts.rules.tilt.sheet import Sheet

# The first of these that a list has is its riders' names.
NAME_HEADINGS = ("rider", "knight", "character", "character name", "name", "player")
MAX_QUOTED = 12
NPC = "npc"
YES = {"yes", "y", "x", "true", "1", "✓", NPC}
NO = {"no", "n", "false", "0", "pc"}
NO_HEADINGS = (
    "No row has the headings. The first row needs Name, Fighting, Animal Handling and Endurance."
)


@dataclass(frozen=True)
class ListedRider:
    row: int = field(compare=False)
    sheet: Sheet
    # Each is None if the list does not say.
    person: str | None
    is_npc: bool | None
    # Those of the sheet's figures that the list has a column for.
    given: dict[str, Any]


@dataclass(frozen=True)
class EntryList:
    entrants: list[ListedRider]
    # Headings that meant nothing, in case one is an ability misspelt.
    unread: list[str]


@dataclass(frozen=True)
class Columns:
    name: int
    person: int | None
    npc: int | None
    figures: dict[Column, int]

    @classmethod
    def of(cls, row: SheetRow) -> "Columns":
        words = [cell.casefold().strip("?: ").removesuffix("s") for cell in row.cells]
        found = headings.recognised(row)
        name = next((words.index(word) for word in NAME_HEADINGS if word in words), None)
        lacking = ["Name"] * (name is None) + [c.label for c in REQUIRED_FIGURES if c not in found]
        if name is None or lacking:
            has = listed(cells.quoted(cell) for cell in row.cells[:MAX_QUOTED] if cell)
            raise Refusal(f"Row {row.number} has no heading for {listed(lacking)}. It has {has}.")
        figures = {column: found[column] for column in FIGURES if column in found}
        for column, places in figures.items():
            if len(places) > 1:
                letters = listed(map(column_letter, places))
                raise Refusal(f"Columns {letters} are each headed {column.label}. Keep one.")
        return cls(
            name,
            person=next((n for n in found.get(Column.PLAYER, ()) if n != name), None),
            npc=words.index(NPC) if NPC in words else None,
            figures={column: places[0] for column, places in figures.items()},
        )

    @property
    def places(self) -> set[int | None]:
        return {self.name, self.person, self.npc, *self.figures.values()}


def read(grid: Grid) -> EntryList:
    top = _heading_row(grid)
    layout, rows = Columns.of(top), [row for row in grid.rows if row.number > top.number]
    if not 0 < len(rows) <= MAX_RIDERS:
        raise Refusal(f"That lists {len(rows):,} riders. A tourney has up to {MAX_RIDERS}.")
    entrants, faults = [], []
    first_rows: dict[str, int] = {}
    for row in rows:
        try:
            entrant = _entrant(row, layout, width=len(top.cells))
        except Refusal as fault:
            faults.append(f"{_where(row, layout)}: {fault.sentence}{_if_shifted(row, top)}")
            continue
        name = entrant.sheet.name
        if (first := first_rows.setdefault(folded(name), row.number)) != row.number:
            faults.append(f"Row {row.number}: {name} is on row {first} too.")
        entrants.append(entrant)
    if faults:
        raise Faults(faults)
    unread = [cell for n, cell in enumerate(top.cells) if cell and n not in layout.places]
    return EntryList(entrants, unread)


def _where(row: SheetRow, layout: Columns) -> str:
    name = row.cell(layout.name)
    return f"Row {row.number}, {cells.quoted(name)}" if name else f"Row {row.number}"


def _if_shifted(row: SheetRow, top: SheetRow) -> str:
    if len(row.cells) == len(top.cells):
        return ""
    return (
        f" It has {len(row.cells)} cells for {len(top.cells)} headings, so some may have shifted."
    )


def _heading_row(grid: Grid) -> SheetRow:
    """Any rows above it are a title."""
    for row in grid.rows[:MAX_TITLE_ROWS]:
        if headings.recognised(row).keys() & set(FIGURES):
            return row
    raise Refusal(NO_HEADINGS)


def _entrant(row: SheetRow, layout: Columns, width: int) -> ListedRider:
    if any(row.cells[width:]):
        raise Refusal(
            "it has more cells than there are headings. Put a name with a comma in quotes."
        )
    if not (name := cells.name(Column.CHARACTER, row.cell(layout.name))):
        raise Refusal("the rider has no name.")
    figures = {column: cells.number(column, row.cell(n)) for column, n in layout.figures.items()}
    if lacking := [column.label for column in REQUIRED_FIGURES if figures[column] is None]:
        raise Refusal(f"{name} has no {listed(lacking)}.")
    given = {str(column): value or 0 for column, value in figures.items()}
    person = None if layout.person is None else cells.name(Column.PLAYER, row.cell(layout.person))
    is_npc = None if layout.npc is None else _is_yes(row.cell(layout.npc))
    if person and not is_npc:
        is_npc = person.casefold() == NPC
    sheet = Sheet(name=name, **given)
    return ListedRider(row.number, sheet, "" if is_npc else person, is_npc, given)


def _is_yes(cell: str) -> bool:
    if not (cells.is_nothing(cell) or cell.casefold() in YES | NO):
        raise Refusal(f"the NPC column says {cells.quoted(cell)}. Write yes, or leave it empty.")
    return cell.casefold() in YES
