"""An xlsx workbook. openpyxl parses it with defusedxml, since that is installed."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from campaign.hall.roster import headings
from campaign.hall.roster.sheet import MAX_UNPACKED, MEGABYTE, SheetRow, filled_rows, lazy_openpyxl
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed

ZIP = b"PK\x03\x04"
# The container of .xls, and of any workbook with a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
LAST_ROW = 1_048_576
# Stands in for a formula whose result was never saved, in the style of Excel's own errors.
NO_RESULT = "#FORMULA!"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, COMPOUND_FILE))


def rows(data: bytes) -> list[SheetRow]:
    """From the headings on, of the one sheet that has them."""
    if data.startswith(COMPOUND_FILE):
        raise Refusal("That is an old .xls file, or has a password. Save it as plain xlsx or CSV.")
    try:
        _refuse_if_vast(data)
        sheets = _sheets(data)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise Refusal("That is not an xlsx workbook, or is damaged. Save it again.") from error
    tops = {title: row for title, found in sheets.items() if (row := headings.heading_row(found))}
    if not tops:
        raise headings.no_headings(row for found in sheets.values() for row in found)
    if len(tops) > 1:
        raise Refusal(
            f"The sheets {listed(f'“{title}”' for title in tops)} could each be the roster. "
            "Hide all but one, or paste the one you mean."
        )
    [(title, top)] = tops.items()
    return [row for row in sheets[title] if row.number >= top.number]


def _refuse_if_vast(data: bytes) -> None:
    # zipfile reads no further than these declared sizes, so they cannot be understated.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refusal(
                f"That workbook unpacks to over {MAX_UNPACKED // MEGABYTE} MB. "
                "Save the cast list by itself, or paste it."
            )


def _sheets(data: bytes) -> dict[str, list[SheetRow]]:
    # openpyxl gives results or formulas, never both, and warns of each feature that it skips.
    with (
        warnings.catch_warnings(action="ignore"),
        closing(
            lazy_openpyxl().load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        ) as book,
        closing(lazy_openpyxl().load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        return {
            sheet.title: filled_rows(_records(sheet, formulas[sheet.title]))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        }


def _records(results: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs declare a sheet to be smaller than it is.
    results.reset_dimensions()
    formulas.reset_dimensions()
    for cells, sources in islice(zip(results.rows, formulas.rows, strict=True), LAST_ROW):
        yield [_text(cell, source) for cell, source in zip(cells, sources, strict=True)]


def _text(cell: Any, source: Any) -> str:
    if cell.value is None:
        return NO_RESULT if source.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(cell.value, float) and cell.value.is_integer():
        return str(int(cell.value))
    # Excel's spelling of a carriage return inside a cell.
    return str(cell.value).replace("_x000D_", " ")
