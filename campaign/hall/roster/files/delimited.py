"""CSV and TSV, as spreadsheets save them and as they paste."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from campaign.hall.roster import headings
from campaign.hall.roster.sheet import (
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    Faults,
    Grid,
    SheetRow,
    filled,
    within_limit,
)

TAB = "\t"
# A tab has no name here, since no cell can have one in it.
DELIMITERS = {TAB: "", ";": "semicolon", ",": "comma"}


def read(text: str, source: str) -> Grid:
    # Some Windows programs still end a text file with Ctrl+Z.
    text = text.removesuffix("\x1a")
    delimiter = _delimiter(text)
    return Grid(_split(text, delimiter), source, DELIMITERS[delimiter])


def _delimiter(text: str) -> str:
    """The one that makes headings. Counting them is a last resort, since names can mislead it."""
    tops = {delimiter: _top(text, delimiter) for delimiter in DELIMITERS}
    found = {d: row.number for d, top in tops.items() if (row := headings.heading_row(top))}
    if found:
        return min(found, key=found.__getitem__)
    return max(tops, key=lambda d: sum(len(row.cells) > 1 for row in tops[d]))


def _top(text: str, delimiter: str) -> list[SheetRow]:
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    top: list[SheetRow] = []
    # The wrong delimiter can make nonsense of the quotation marks further down.
    with suppress(csv.Error):
        top.extend(islice(filled(cells[:MAX_COLUMNS] for cells in records), MAX_TITLE_ROWS))
    return top


def _split(text: str, delimiter: str) -> list[SheetRow]:
    # Ditto marks that were typed by hand quote nothing.
    dittos = re.findall(rf'(?<![^{delimiter}\r\n]) ?" *(?![^{delimiter}\r\n])', text)
    with suppress(Faults):
        return _rows(text, delimiter, quoted=len(dittos) < text.count('"'))
    if delimiter == TAB:
        # Some spreadsheets paste a name such as "Red" Maud just as it stands.
        return _rows(text, TAB, quoted=False)
    unpadded = re.sub(rf'"[ \t]+(?=[{delimiter}\r\n]|$)', '"', text)
    return _rows(unpadded, delimiter, quoted=True)


def _rows(text: str, delimiter: str, *, quoted: bool) -> list[SheetRow]:
    return within_limit(filled(_records(text, delimiter, quoted=quoted)))


def _records(text: str, delimiter: str, *, quoted: bool) -> Iterator[list[str]]:
    records = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    try:
        for record in records:
            yield record
            number += 1
    except csv.Error as error:
        cause = "has a quotation mark that does not close at the end of its cell"
        if "field limit" in str(error):
            cause += ", or a cell that is far too long"
        raise Faults([f"Row {number} {cause}."]) from error
