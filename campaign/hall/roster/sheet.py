"""Rows of text, whatever kind of file they came from, and the limits on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from campaign.rules.names import tidy
from campaign.rules.refusal import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 50 * MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 50
FAULTS_SHOWN = 20

TOO_LONG = f"That has over {MAX_ROWS:,} rows, which is the most that a roster can have."


class Faults(Refusal):
    """All that is wrong with a roster, so that one visit to the spreadsheet can mend it."""

    def __init__(self, faults: Sequence[str]) -> None:
        shown = list(faults[:FAULTS_SHOWN])
        if more := len(faults) - len(shown):
            shown.append(f"And {more:,} more.")
        super().__init__("\n".join(shown))


@dataclass(frozen=True)
class SheetRow:
    # As the spreadsheet numbers it, so counting empty rows.
    number: int
    cells: list[str]


def filled_rows(records: Iterable[Sequence[str]]) -> list[SheetRow]:
    rows = []
    for number, record in enumerate(records, 1):
        if tidy("".join(record)):
            if any(record[MAX_COLUMNS:]):
                raise Refusal(f"Row {number} has over {MAX_COLUMNS:,} columns.")
            rows.append(SheetRow(number, [cell and tidy(cell) for cell in record[:MAX_COLUMNS]]))
            if len(rows) > MAX_ROWS + MAX_TITLE_ROWS:
                raise Refusal(TOO_LONG)
    return rows


def column_letter(number: int) -> str:
    return str(lazy_openpyxl().utils.get_column_letter(number))


def lazy_openpyxl() -> ModuleType:
    """Loaded on first use: it brings numpy, which a server may never need."""
    return import_module("openpyxl")
