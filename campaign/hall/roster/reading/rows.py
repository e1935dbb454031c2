"""From lines of text to seats: each cell's value, and a name for each that is its own."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from campaign.hall.roster.answers import LEAVE_OUT, NEW, Answers, key_for
from campaign.hall.roster.headings import FIGURES, REQUIRED_FIGURES, Column
from campaign.hall.roster.reading import cells
from campaign.hall.roster.reading.lines import Line
from campaign.models.fields import NAME_LENGTH
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from jousts.rules.tilt.sheet import Sheet


@dataclass(frozen=True)
class RosterRow:
    """One row: a character, and who plays them."""

    row: int
    house: str
    player: str
    character: str
    region: str
    alliance: str
    renown: int | None
    infamy: int | None
    # Of a tilt sheet, for the columns that the roster has. Empty if the row gives none.
    figures: dict[str, int]
    # What the seat is called: the character, or else the player. No two in a House are the same.
    name: str
    role: str


def read(lines: list[Line], columns: list[Column], answers: Answers) -> list[RosterRow]:
    """A line that cannot be read is given its fault."""
    parts: list[RosterRow] = []
    alliances: dict[str, str] = {}
    for line in lines:
        if line.is_left_out or line.fault:
            continue
        try:
            part = _parse(line, columns)
        except Refusal as refusal:
            line.fault = refusal.sentence
            continue
        if part.name:
            alliance = alliances.setdefault(folded(part.alliance), part.alliance)
            parts.append(replace(part, alliance=alliance))
        elif stray := part.region or part.alliance:
            line.fault = f"it has {stray}, but no player or character to give it to."

    parts = list(_with_one_holder(list(_without_repeats(parts, answers)), answers))
    kept = {part.row for part in parts}
    for line in lines:
        if line.who and not line.fault and line.row not in kept:
            line.is_left_out = True
    return list(_told_apart(parts))


def _parse(line: Line, columns: list[Column]) -> RosterRow:
    def name(column: Column) -> str:
        return cells.name(column, line.cells[column])

    def number(column: Column) -> int | None:
        return cells.number(column, line.cells[column])

    return RosterRow(
        line.row,
        house=name(Column.HOUSE),
        player=name(Column.PLAYER),
        character=name(Column.CHARACTER),
        region=name(Column.REGION),
        alliance=name(Column.ALLIANCE),
        renown=number(Column.RENOWN),
        infamy=number(Column.INFAMY),
        figures=_figures({column: number(column) for column in columns if column in FIGURES}),
        name=line.who,
        role=name(Column.ROLE),
    )


def _figures(given: dict[Column, int | None]) -> dict[str, int]:
    if not any(given.values()):
        return {}
    if lacking := [column.label for column in REQUIRED_FIGURES if given[column] is None]:
        raise Refusal(f"the tilt sheet has no {listed(lacking)}. Give all three ranks, or none.")
    figures = {column.value: figure or 0 for column, figure in given.items()}
    # It refuses what the rules do not allow (T1).
    Sheet(name="", **figures)
    return figures


def _without_repeats(parts: list[RosterRow], answers: Answers) -> Iterator[RosterRow]:
    """A form can be sent twice. But a House can also have two Knights, both yet to be cast."""
    seen: dict[tuple[str, str, str], int] = {}
    for part in parts:
        first = seen.setdefault((part.house, folded(part.name), folded(part.player)), part.row)
        if first != part.row:
            answer = answers.choose(
                key_for("repeat", part.row),
                {LEAVE_OUT: "Leave the row out", NEW: "It is another seat"},
                LEAVE_OUT if part.player else NEW,
                question=f"{part.house} already has {part.name}, in row {first}.",
                row=part.row,
            )
            if answer == LEAVE_OUT:
                continue
        yield part


def _with_one_holder(parts: list[RosterRow], answers: Answers) -> Iterator[RosterRow]:
    claims: dict[str, list[RosterRow]] = defaultdict(list)
    for part in parts:
        if part.region:
            claims[folded(part.region)].append(part)
    losers = set()
    for first, *others in claims.values():
        if others:
            holder = answers.choose(
                key_for("holder", first.row),
                {str(part.row): f"{part.name}, in row {part.row}" for part in (first, *others)},
                str(first.row),
                question=f"{others[0].region} is also in row {first.row}. Who holds it?",
                row=others[0].row,
            )
            losers |= {part.row for part in (first, *others) if str(part.row) != holder}
    for part in parts:
        yield replace(part, region="") if part.row in losers else part


def _told_apart(parts: list[RosterRow]) -> Iterator[RosterRow]:
    """Two Knights in a House go by their players, or failing that by number."""
    players: dict[tuple[str, str], set[str]] = defaultdict(set)
    for part in parts:
        players[part.house, folded(part.name)].add(folded(part.player))
    taken: set[tuple[str, str]] = set()
    numbers: dict[tuple[str, str], Iterator[int]] = defaultdict(lambda: count(2))
    for part in parts:
        is_shared = part.player and len(players[part.house, folded(part.name)]) > 1
        stem = name = f"{part.name} ({part.player})"[:NAME_LENGTH] if is_shared else part.name
        while (part.house, folded(name)) in taken:
            number = f" {next(numbers[part.house, folded(stem)])}"
            name = stem[: NAME_LENGTH - len(number)] + number
        taken.add((part.house, folded(name)))
        yield replace(part, name=name)
