"""CSV and TSV, as spreadsheets save them and as they paste."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from campaign.hall.roster import headings
from campaign.hall.roster.sheet import MAX_TITLE_ROWS, Faults, Grid, filled, within_limit

TAB = "\t"
# A tab has no name here, since no cell can have one in it.
DELIMITERS = {TAB: "", ";": "semicolon", ",": "comma"}
# Far more than the title rows and the headings can need.
TOP_LENGTH = 100_000


def read(text: str, source: str) -> Grid:
    # Some Windows programs still end a text file with Ctrl+Z.
    text = text.removesuffix("\x1a")
    delimiter = max(DELIMITERS, key=lambda one: _fitness(text[:TOP_LENGTH], one))
    rows = within_limit(filled(_records(text, delimiter)))
    return Grid(rows, source, DELIMITERS[delimiter])


def _fitness(text: str, delimiter: str) -> tuple[float, int]:
    """How soon it makes headings, and then how many rows it splits, which names can mislead."""
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    top = list(islice(filled(enumerate(records, 1), cuts_wide_rows=True), MAX_TITLE_ROWS))
    found = headings.heading_row(top)
    return (1 / found.number, 0) if found else (0, sum(len(row.cells) > 1 for row in top))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    start, end = rf'(?<![^{delimiter}\r\n]) *"', rf" *(?![^{delimiter}\r\n])"
    quoted_cell = re.compile(rf'({start}(?:[^"]++|"")*+"){end}')
    # Ditto marks that were typed by hand quote nothing. Nor does a pasted "Red" Maud.
    are_all_dittos = len(re.findall(start + end, text)) == text.count('"')
    is_as_it_stands = delimiter == TAB and re.search(start, quoted_cell.sub("", text))
    is_quoted = not (are_all_dittos or is_as_it_stands)
    records = csv.reader(
        # The reader allows no spaces after a closing quotation mark.
        io.StringIO(quoted_cell.sub(r"\1", text), newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, record in enumerate(records, 1):
            yield number, record
    except csv.Error as error:
        cause = (
            "a quotation mark that does not close at the end of its cell, or far too long a cell"
        )
        raise Faults([f"Row {number + 1} has {cause}."]) from error
