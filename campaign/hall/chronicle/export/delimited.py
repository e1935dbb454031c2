import csv
import io

from campaign.hall.chronicle.export.tables import Cell, Table


def write(table: Table) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows([table.headings, *(map(_guarded, row) for row in table.rows)])
    # Without the byte-order mark, Excel reads it in the laptop's own code page.
    return text.getvalue().encode("utf-8-sig")


def looks_like_formula(text: str) -> bool:
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))


def _guarded(cell: Cell) -> Cell:
    """CSV has no types, so only an apostrophe can keep such text from being run."""
    return f"'{cell}" if isinstance(cell, str) and looks_like_formula(cell) else cell
