"""An xlsx, xls or ods workbook."""

import io
import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from campaign.hall.roster import headings
from campaign.hall.roster.files import markup
from campaign.hall.roster.sheet import (
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    MAX_UNPACKED,
    MEGABYTE,
    Grid,
    SheetRow,
    filled,
    within_limit,
)
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed

ZIP = b"PK\x03\x04"
# The container of xls, and of any workbook with a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, COMPOUND_FILE))


def read(data: bytes) -> Grid:
    try:
        return _read(data)
    except PasswordError as error:
        raise Refusal("That workbook has a password. Save a copy without one.") from error
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, calamine or the XML parser.
        raise Refusal(
            "That is not a workbook, or is damaged, or has a stray cell very far from the rest. "
            "Save the cast list by itself, or paste it."
        ) from error


def _read(data: bytes) -> Grid:
    archive = _unzipped(data)
    sheet = _roster_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)))
    extras = markup.extras(archive, sheet.name) if archive else markup.Extras()
    rows = within_limit(filled(_records(sheet, extras.errors)))
    _fill_merged(rows, sheet.merged_cell_ranges or extras.merged)
    return Grid(rows, f"the sheet “{sheet.name}” of a workbook")


def _unzipped(data: bytes) -> zipfile.ZipFile | None:
    if not data.startswith(ZIP):
        return None
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(
            f"That workbook unpacks to over {MAX_UNPACKED // MEGABYTE} MB. "
            "Save the cast list by itself, or paste it."
        )
    # calamine would read on past an understated size. This stops at it, and fails.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(damaged)
    return archive


def _roster_sheet(book: CalamineWorkbook) -> CalamineSheet:
    """The visible one that has a roster's headings, or else the longest."""
    sheets = [
        book.get_sheet_by_name(each.name)
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    headed = [sheet for sheet in sheets if headings.heading_row(_top(sheet))]
    if len(headed) > 1:
        raise Refusal(
            f"The sheets {listed(f'“{sheet.name}”' for sheet in headed)} could each be the roster. "
            "Hide all but one, or paste the one you mean."
        )
    return headed[0] if headed else max(sheets, key=lambda sheet: sheet.height)


def _top(sheet: CalamineSheet) -> list[SheetRow]:
    records = (record[:MAX_COLUMNS] for record in _records(sheet, {}))
    return list(islice(filled(records), MAX_TITLE_ROWS))


def _records(sheet: CalamineSheet, errors: markup.Errors) -> Iterator[list[str]]:
    if sheet.start is None:
        return
    # calamine gives the empty rows above the first cell, but not the columns to its left.
    margin = [""] * sheet.start[1]
    for number, values in enumerate(sheet.iter_rows()):
        is_empty = values.count("") == len(values)
        record = [] if is_empty else [*margin, *map(_text, values)]
        for place, error in errors.get(number, {}).items():
            record += [""] * (place + 1 - len(record))
            record[place] = error
        yield record


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _fill_merged(rows: list[SheetRow], ranges: Iterable[markup.Range]) -> None:
    """A merged cell belongs to every row that it covers, but only to its first column."""
    numbers = [row.number - 1 for row in rows]
    by_number = dict(zip(numbers, rows, strict=True))
    for (top, place), (bottom, _) in ranges:
        if top in by_number and (value := by_number[top].cell(place)):
            for row in rows[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                row.cells.extend([""] * (place + 1 - len(row.cells)))
                row.cells[place] = value
