"""Which sheet of an xlsx, xls or ods workbook is the roster."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice

from campaign.hall.roster import headings
from campaign.hall.roster.files import formats
from campaign.hall.roster.sheet import (
    MAX_ROWS,
    MAX_TITLE_ROWS,
    Grid,
    SheetRow,
    filled,
    within_limit,
)
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed


def is_workbook(data: bytes) -> bool:
    return data.startswith((formats.ZIP, formats.COMPOUND_FILE))


def read(data: bytes) -> Grid:
    """The visible one that has a roster's headings, or else the longest."""
    sheets = formats.visible_sheets(data)
    headed = [sheet for sheet in sheets if headings.heading_row(_top(sheet, MAX_TITLE_ROWS))]
    if len(headed) > 1:
        raise Refusal(
            f"The sheets {listed(f'“{sheet.name}”' for sheet in headed)} could each be the roster. "
            "Hide all but one, or paste the one you mean."
        )
    if not sheets:
        raise Refusal(formats.DAMAGED)
    sheet = headed[0] if headed else max(sheets, key=lambda one: len(_top(one, MAX_ROWS)))
    rows = within_limit(filled(sheet.records()))
    _fill_merged(rows, sheet.merged)
    return Grid(rows, f"the sheet “{sheet.name}” of a workbook")


def _top(sheet: formats.Worksheet, count: int) -> list[SheetRow]:
    return list(islice(filled(sheet.records(), cuts_wide_rows=True), count))


def _fill_merged(rows: list[SheetRow], merged: Iterable[formats.Merge]) -> None:
    """A merged cell belongs to every row that it covers, but only to its first column."""
    numbers = [row.number for row in rows]
    by_number = dict(zip(numbers, rows, strict=True))
    for top, bottom, place in merged:
        if top in by_number and (value := by_number[top].cell(place)):
            for row in rows[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                row.cells.extend([""] * (place + 1 - len(row.cells)))
                row.cells[place] = value
