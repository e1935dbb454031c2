"""Short ways to write a roster, and to read it back."""

import io
from pathlib import Path

import openpyxl

from campaign.hall.roster import importing, reading
from campaign.hall.roster.headings import Column

EXAMPLES = Path(__file__).parents[2] / "examples"
CLEAN = (EXAMPLES / "roster.csv").read_text(encoding="utf-8")
AS_SAVED = (EXAMPLES / "roster-as-saved.csv").read_bytes()


def read(sheet):
    return reading.read_file(io.BytesIO(sheet.encode() if isinstance(sheet, str) else sheet))


def as_read(sheet):
    return read(sheet).as_csv(list(Column))


def load(control, sheet):
    return importing.import_roster(control, read(sheet))


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
