import io
import re
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from campaign.hall.chronicle.export.delimited import looks_like_formula
from campaign.hall.chronicle.export.tables import Table
from campaign.hall.turns import turns

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
MAX_COLUMN_WIDTH = 70


def write(tables: Iterable[Table]) -> bytes:
    book = Workbook(write_only=True)
    for table in tables:
        _fill(book.create_sheet(table.name), table)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _fill(sheet: Any, table: Table) -> None:
    for nth, column in enumerate(zip(table.headings, *table.rows, strict=True), 1):
        widest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(nth)].width = min(widest + 3, MAX_COLUMN_WIDTH)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.headings))}{len(table.rows) + 1}"
    headings = [WriteOnlyCell(sheet, heading) for heading in table.headings]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in table.rows:
        turns.give_way()
        sheet.append([_text(sheet, cell) if isinstance(cell, str) else cell for cell in row])


def _text(sheet: Any, text: str) -> Any:
    text = NOT_IN_XML.sub("\ufffd", text)
    # Left to itself, openpyxl takes "=A1" for a formula and "#REF!" for an error.
    if not (looks_like_formula(text) or text.startswith("#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    # So that it stays text when somebody edits the cell.
    cell.quotePrefix = True
    return cell
