"""Each kind of workbook, a row at a time, so that a stray cell far from the rest costs little.

An error, or a formula with no saved result, is given as text. Left empty, it would mean "none".
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, TypeAlias
from xml.etree import ElementTree

from campaign.hall.roster.sheet import MAX_COLUMNS, MAX_UNPACKED, MEGABYTE, NO_RESULT, Records
from campaign.rules.refusal import Refusal

# The first and last rows, from 1, and the first column, from 0.
Merge: TypeAlias = tuple[int, int, int]

ZIP = b"PK\x03\x04"
# The container of xls, and of an xlsx with a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
BY_ITSELF = "Save the cast list by itself as xlsx, or paste it."
DAMAGED = f"That is not a workbook, or is damaged. {BY_ITSELF}"
HAS_A_PASSWORD = "That workbook has a password. Save a copy without one."
# openpyxl reads all of a workbook's texts before its first row.
MAX_TEXTS = 100_000
# Excel's "Strict Open XML" differs only in these namespaces, which openpyxl does not know.
STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
OFFICE, STYLE, TABLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table")
)


@dataclass(frozen=True)
class Worksheet:
    name: str
    records: Callable[[], Records]
    merged: list[Merge]


def visible_sheets(data: bytes) -> list[Worksheet]:
    if data.startswith(COMPOUND_FILE):
        return _of_xls(data)
    with _unless_damaged():
        archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(f"That workbook unpacks to over {MAX_UNPACKED // MEGABYTE} MB. {BY_ITSELF}")
    with _unless_damaged():
        parts = {name: archive.read(name) for name in archive.namelist()}
    return _of_ods(parts) if "content.xml" in parts else _of_xlsx(parts)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Only around a library's calls, so that no fault of ours is blamed on the workbook."""
    try:
        yield
    except Exception as error:
        raise Refusal(HAS_A_PASSWORD if "encrypted" in str(error) else DAMAGED) from error


def _text(value: object) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(value).removesuffix(".0" if is_whole else "")


def _of_xls(data: bytes) -> list[Worksheet]:
    xlrd = import_module("xlrd")
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal(HAS_A_PASSWORD)
    with _unless_damaged():
        options = {"formatting_info": True, "ragged_rows": True, "logfile": io.StringIO()}
        book = xlrd.open_workbook(file_contents=data, **options)

    def records(sheet: Any) -> Records:
        for number, row in enumerate(sheet.get_rows(), 1):
            errors = xlrd.error_text_from_code
            values = (errors[c.value] if c.ctype == xlrd.XL_CELL_ERROR else c.value for c in row)
            yield number, list(map(_text, values))

    return [
        Worksheet(
            sheet.name,
            partial(records, sheet),
            [(above + 1, bottom, place) for above, bottom, place, _ in sheet.merged_cells],
        )
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _of_xlsx(parts: dict[str, bytes]) -> list[Worksheet]:
    # Loaded here, so that no other command or page waits for it.
    openpyxl, file = import_module("openpyxl"), io.BytesIO()
    if parts.get("xl/sharedStrings.xml", b"").count(b"si>") > 2 * MAX_TEXTS:
        raise Refusal(f"That workbook has over {MAX_TEXTS:,} different texts. {BY_ITSELF}")
    with zipfile.ZipFile(file, "w") as archive:
        # Styles hold no names, and openpyxl refuses those of some other programs.
        for name in parts.keys() - {"xl/styles.xml"}:
            archive.writestr(name, STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", parts[name]))
    load = partial(openpyxl.load_workbook, file, read_only=True, keep_links=False)
    with _unless_damaged():
        results, formulas = load(data_only=True), load(data_only=False)

    def rows(sheet: Any) -> Iterator[Any]:
        # The size that it claims may be wrong, or be that of a stray cell.
        sheet.reset_dimensions()
        with _unless_damaged():
            yield from sheet.iter_rows()

    def text(cell: Any, as_typed: Any) -> str:
        is_unsaved = cell.value is None and as_typed.data_type == "f" and cell.data_type != "str"
        return NO_RESULT if is_unsaved else _text(cell.value)

    def records(name: str) -> Records:
        paired = zip(rows(results[name]), rows(formulas[name]), strict=True)
        for number, both in enumerate(paired, 1):
            if both[0]:
                yield number, list(map(text, *both))

    def merged(sheet: Any) -> list[Merge]:
        # Read a row at a time, openpyxl gives neither these nor where a sheet is stored.
        xml = parts[sheet._worksheet_path]
        found = re.findall(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"', xml)
        edges = (openpyxl.utils.range_boundaries(each.decode()) for each in found)
        return [(top, bottom, left - 1) for left, top, _, bottom in edges]

    visible = (sheet for sheet in results.worksheets if sheet.sheet_state == "visible")
    return [Worksheet(one.title, partial(records, one.title), merged(one)) for one in visible]


def _of_ods(parts: dict[str, bytes]) -> list[Worksheet]:
    """Read here, since the libraries for it give an error as an empty cell, or fill every gap."""
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Refusal(HAS_A_PASSWORD)
    with _unless_damaged():
        # An empty element stands for a space, and paragraphs need one between them.
        spaces = rb"<text:(s|tab|line-break)\b[^>]*/>|(?=</text:p>)"
        root = ElementTree.fromstring(re.sub(spaces, b" ", parts["content.xml"]))
    hidden = {
        style.get(f"{STYLE}name")
        for style in root.iter(f"{STYLE}style")
        if any(each.get(f"{TABLE}display") == "false" for each in style)
    }
    tables = root.iter(f"{TABLE}table")
    return [_ods_sheet(one) for one in tables if one.get(f"{TABLE}style-name", "") not in hidden]


def _ods_sheet(table: ElementTree.Element) -> Worksheet:
    runs: list[tuple[range, list[str]]] = []
    merged, number = [], 1
    for row in table.iter(f"{TABLE}table-row"):
        cells, place = list[str](), 0
        for cell in row:
            words = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
            is_a_number = cell.get(f"{OFFICE}value-type") == "float" and "#" not in words
            value = cell.get(f"{OFFICE}value", words) if is_a_number else words
            if (height := _count(cell, "rows-spanned")) > 1:
                merged.append((number, number + height - 1, place))
            # One column past the limit is enough for the row to be refused.
            width = min(_count(cell, "columns-repeated"), MAX_COLUMNS + 1)
            if value and len(cells) <= MAX_COLUMNS:
                cells += [""] * (min(place, MAX_COLUMNS) - len(cells)) + [value] * width
            place += width
        height = _count(row, "rows-repeated")
        if "".join(cells).strip():
            runs.append((range(number, number + height), cells))
        number += height
    name = table.get(f"{TABLE}name", "")
    return Worksheet(name, lambda: ((n, cells) for run, cells in runs for n in run), merged)


def _count(element: ElementTree.Element, what: str) -> int:
    with _unless_damaged():
        return int(element.get(f"{TABLE}number-{what}", 1))
