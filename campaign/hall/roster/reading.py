"""A roster as its sheet states it. Nothing here knows of any campaign."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import IO

from campaign.hall.roster import cells, delimited, workbook
from campaign.hall.roster.headings import Column, Headings
from campaign.hall.roster.sheet import (
    MAX_BYTES,
    MAX_ROWS,
    MEGABYTE,
    TOO_LONG,
    Faults,
    SheetRow,
)
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed

TOTALS = {"total", "totals", "grand total"}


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

    @property
    def name(self) -> str:
        """With no character, the seat goes by its player's name."""
        return self.character or self.player


@dataclass(frozen=True)
class Roster:
    parts: list[RosterRow]
    # An empty cell says "none". A column that the sheet lacks says nothing.
    columns: list[Column]
    notes: list[str]

    def as_csv(self, columns: Sequence[Column]) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([getattr(part, column) for column in columns] for part in self.parts)
        return text.getvalue()


def read_file(file: IO[bytes]) -> Roster:
    """The contents decide the format, whatever the file is called."""
    data = file.read(MAX_BYTES + 1)
    _refuse_if_large(data)
    if workbook.is_workbook(data):
        return _read(workbook.rows(data))
    return _read(delimited.rows(delimited.decode(data)))


def read_text(text: str) -> Roster:
    _refuse_if_large(text.encode(errors="replace"))
    return _read(delimited.rows(text))


def _refuse_if_large(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"That is over {MAX_BYTES // MEGABYTE} MB. Save the cast list by itself.")


def _read(rows: list[SheetRow]) -> Roster:
    headings = Headings.of(rows[0])
    # Lists that were joined together, or laid out to print, repeat their headings.
    body = [row for row in rows if headings.pick(row) != headings.pick(headings.row)]
    if len(body) > MAX_ROWS:
        raise Refusal(TOO_LONG)
    written, faults = [], []
    for row in body:
        try:
            written.append(_part(row.number, headings.pick(row)))
        except Refusal as refusal:
            faults.append(f"Row {row.number}: {refusal.sentence}")
    if faults:
        raise Faults(faults)

    parts = list(_seated(written))
    if faults := [*_incomplete(written, parts), *_repeated(parts), *_half_allied(written, parts)]:
        raise Faults(faults)
    if not parts:
        raise Refusal(f"Nobody is listed under the headings in row {headings.row.number}.")
    notes = _notes(headings.ignored(body), written, parts)
    return Roster(parts, [column for column in Column if column in headings.places], list(notes))


def _part(row: int, picked: dict[Column, str]) -> RosterRow:
    if folded(picked[Column.HOUSE]).rstrip(":") in TOTALS:
        picked = dict.fromkeys(Column, "")
    house, player, character, region, alliance, renown, infamy = picked.items()
    return RosterRow(
        row,
        house=cells.name(*house),
        player=cells.name(*player),
        character=cells.name(*character),
        region=cells.name(*region),
        alliance=cells.name(*alliance),
        renown=cells.tokens(*renown),
        infamy=cells.tokens(*infamy),
    )


def _seated(written: Iterable[RosterRow]) -> Iterator[RosterRow]:
    """The rows that name someone, with Houses filled down and spelt as they first were."""
    houses: dict[str, str] = {}
    alliances: dict[str, str] = {}
    house = ""
    for part in written:
        if part.house:
            house = houses.setdefault(folded(part.house), part.house)
        if part.name:
            alliance = alliances.setdefault(folded(part.alliance), part.alliance)
            yield replace(part, house=house, alliance=alliance)


def _incomplete(written: Iterable[RosterRow], parts: Iterable[RosterRow]) -> Iterator[str]:
    for part in parts:
        if not part.house:
            yield f"Row {part.row}: {part.name} has no House, and there is none above."
    for part in written:
        if not part.name and (stray := part.region or part.alliance):
            yield f"Row {part.row} has {stray}, but no player or character to give it to."


def _repeated(parts: Iterable[RosterRow]) -> Iterator[str]:
    seats: dict[tuple[str, str], int] = {}
    regions: dict[str, int] = {}
    for part in parts:
        if (first := seats.setdefault((part.house, folded(part.name)), part.row)) != part.row:
            yield (
                f"Row {part.row}: {part.house} already has {part.name}, in row {first}. "
                "Remove one row, or give each its own character name."
            )
        elif (
            part.region and (first := regions.setdefault(folded(part.region), part.row)) < part.row
        ):
            yield f"Row {part.row}: {part.region} is also in row {first}. A region has one holder."


def _half_allied(written: Iterable[RosterRow], parts: Iterable[RosterRow]) -> Iterator[str]:
    """An alliance written once, beside a House written once, may be meant for all its rows."""
    with_house = {part.row for part in written if part.house}
    for house, (first, *rest) in groupby(parts, key=lambda part: part.house):
        bare = all(part.row not in with_house and not part.alliance for part in rest)
        if first.alliance and rest and bare:
            yield (
                f"Row {first.row}: is {first.alliance} for {first.name} alone, or all of {house}? "
                "Write the alliance on every row if it is for all, or else the House."
            )


def _notes(ignored: list[str], written: list[RosterRow], parts: list[RosterRow]) -> Iterator[str]:
    if ignored:
        yield f"Ignored, and not stored: {listed(ignored)}."
    houses = {folded(part.house) for part in parts}
    if skipped := [p.row for p in written if not p.name and folded(p.house) not in houses]:
        rows = "row" if len(skipped) == 1 else "rows"
        yield f"Skipped, with no player or character: {rows} {listed(skipped)}."
