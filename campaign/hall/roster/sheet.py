"""Rows of text, whatever kind of file they came from, and the limits on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase

from campaign.rules.names import tidy
from campaign.rules.refusal import Refusal

# Each row's cells, after its number.
Records = Iterable[tuple[int, Sequence[str]]]

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 50 * MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 50
FAULTS_SHOWN = 20

TOO_LONG = f"That has over {MAX_ROWS:,} rows, which is the most that a roster can have."
UNREADABLE = "That is not a CSV, TSV, xlsx, xls or ods file. Save it as one of those."
# Stands in for a formula whose result was never saved, in the style of Excel's own errors.
NO_RESULT = "#FORMULA!"


class Faults(Refusal):
    """All that is wrong with a roster, so that one visit to the spreadsheet can mend it."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(first_few(faults)))


@dataclass(frozen=True)
class SheetRow:
    # As the spreadsheet numbers it, so counting empty rows.
    number: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows that have anything in them."""

    rows: list[SheetRow]
    # How it was read, such as "pasted text".
    source: str
    # The name of a separator that can also turn up inside a name, if it has one.
    separator: str = ""
    # Only where the encoding is a guess, so that the file can be read again in another.
    data: bytes = b""
    encoding: str = ""


def filled(records: Records, *, cuts_wide_rows: bool = False) -> Iterator[SheetRow]:
    for number, record in records:
        if tidy("".join(record)):
            if any(record[MAX_COLUMNS:]) and not cuts_wide_rows:
                raise Refusal(f"Row {number} has over {MAX_COLUMNS:,} columns.")
            yield SheetRow(number, [cell and tidy(cell) for cell in record[:MAX_COLUMNS]])


def within_limit(rows: Iterable[SheetRow]) -> list[SheetRow]:
    most = MAX_ROWS + MAX_TITLE_ROWS
    kept = list(islice(rows, most + 1))
    if len(kept) > most:
        raise Refusal(TOO_LONG)
    return kept


def first_few(sentences: Sequence[str]) -> list[str]:
    more = len(sentences) - FAULTS_SHOWN
    return [*sentences[:FAULTS_SHOWN], f"And {more:,} more."] if more > 0 else list(sentences)


def column_letter(place: int) -> str:
    """Counting from 0, which is A."""
    before, last = divmod(place, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]
