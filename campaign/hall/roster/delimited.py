"""CSV and TSV, as spreadsheets save them and as they paste."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

from campaign.hall.roster import headings
from campaign.hall.roster.sheet import MAX_COLUMNS, MAX_TITLE_ROWS, Faults, SheetRow, filled_rows
from campaign.rules.refusal import Refusal

TAB = "\t"
DELIMITERS = {TAB: "tab", ";": "semicolon", ",": "comma"}
# UTF-32's mark begins with UTF-16's, so it is tried first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def decode(data: bytes) -> str:
    """What cannot be decoded is marked in place, so that it is reported with its row."""
    text = data.decode(_encoding(data), errors="replace")
    # Pictures and the like have a zero among their first bytes.
    if "\0" in text[:16] or text.startswith("%PDF"):
        raise Refusal("That is not a CSV, TSV or xlsx file. Save it as one of those.")
    # Some Windows programs still end a text file with Ctrl+Z.
    return text.removesuffix("\x1a")


def rows(text: str) -> list[SheetRow]:
    """From the headings on."""
    delimiter, first = _find_headings(text)
    found = [row for row in _split(text, delimiter) if row.number >= first]
    if delimiter != TAB:
        _refuse_spills(found, DELIMITERS[delimiter])
    return found


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows itself by the zero beside each Latin letter.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _find_headings(text: str) -> tuple[str, int]:
    """The delimiter is the one that makes headings. Counting them would be misled by names."""
    tops = {delimiter: _top(text, delimiter) for delimiter in DELIMITERS}
    found = [(d, row.number) for d, top in tops.items() if (row := headings.heading_row(top))]
    if not found:
        raise headings.no_headings(row for top in tops.values() for row in top)
    return min(found, key=lambda candidate: candidate[1])


def _top(text: str, delimiter: str) -> list[SheetRow]:
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    filled = (
        SheetRow(n, cells[:MAX_COLUMNS])
        for n, cells in enumerate(records, 1)
        if "".join(cells).strip()
    )
    top: list[SheetRow] = []
    # The wrong delimiter can make nonsense of the quotation marks further down.
    with suppress(csv.Error):
        top.extend(islice(filled, MAX_TITLE_ROWS))
    return top


def _split(text: str, delimiter: str) -> list[SheetRow]:
    with suppress(Faults):
        return filled_rows(_records(text, delimiter))
    if delimiter == TAB:
        # Some spreadsheets paste a name such as "Red" Maud just as it stands.
        return filled_rows(_records(text, TAB, quoted=False))
    unpadded = re.sub(rf'"[ \t]+(?=[{delimiter}\r\n]|$)', '"', text)
    return filled_rows(_records(unpadded, delimiter))


def _records(text: str, delimiter: str, *, quoted: bool = True) -> Iterator[list[str]]:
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


def _refuse_spills(found: list[SheetRow], delimiter: str) -> None:
    """An unquoted delimiter inside a name pushes every later cell under the wrong heading."""
    width = len(found[0].cells)
    usual = max(width, mode(len(row.cells) for row in found[1:] or found))
    if spills := [row for row in found if any(row.cells[width:]) or len(row.cells) > usual]:
        advice = f"If a name has a {delimiter} in it, put the name in quotation marks."
        raise Faults([f"Row {r.number} has more cells than the headings. {advice}" for r in spills])
