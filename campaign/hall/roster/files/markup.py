"""What a zipped workbook says of its cells, and calamine does not pass on.

It gives an error, or a formula with no saved result, as an empty cell, which would be read as
"none". And it gives no merged cells for ods. Rows and columns count from 0, as calamine's do.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from campaign.hall.roster.sheet import NO_RESULT

Range = tuple[tuple[int, int], tuple[int, int]]
# By row, then by column.
Errors = dict[int, dict[int, str]]

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
# Most sheets have none of these, and need not be parsed a second time.
XLSX_SIGNS = re.compile(rb"[<:]f[ >]|t=.e[\"']")
ODS_SIGNS = re.compile(rb"rows-spanned|value-type=.error")


@dataclass(frozen=True)
class Extras:
    errors: Errors = field(default_factory=lambda: defaultdict(dict))
    merged: list[Range] = field(default_factory=list)


def extras(archive: ZipFile, sheet: str) -> Extras:
    if "content.xml" in archive.namelist():
        return _of_ods(archive.read("content.xml"), sheet)
    if "xl/workbook.xml" in archive.namelist():
        return _of_xlsx(archive.read(_xlsx_path(archive, sheet)))
    return Extras()


def _xlsx_path(archive: ZipFile, sheet: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    entry = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == sheet)
    target = next(targets[value] for name, value in entry.items() if name.endswith("}id"))
    return target.removeprefix("/") if target.startswith("/") else f"xl/{target}"


def _of_xlsx(xml: bytes) -> Extras:
    found = Extras()
    for row in _xlsx_rows(xml) if XLSX_SIGNS.search(xml) else ():
        for cell in filter(len, row):
            result, kind = cell.findtext("{*}v"), cell.get("t")
            is_unsaved = not result and kind != "str" and cell.find("{*}f") is not None
            address = re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", ""))
            if address and (kind == "e" or is_unsaved):
                found.errors[int(address[2]) - 1][_place(address[1])] = result or NO_RESULT
    return found


def _xlsx_rows(xml: bytes) -> Iterator[Element]:
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}row"):
            yield element
            element.clear()


def _place(letters: str) -> int:
    place = 0
    for letter in letters:
        place = place * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return place - 1


def _of_ods(xml: bytes, sheet: str) -> Extras:
    found = Extras()
    if not ODS_SIGNS.search(xml):
        return found
    tables = ElementTree.fromstring(xml).iter(f"{TABLE}table")
    table = next(each for each in tables if each.get(f"{TABLE}name") == sheet)
    number = 0
    for row in table.iter(f"{TABLE}table-row"):
        place = 0
        for cell in row:
            if cell.get(f"{CALC}value-type") == "error":
                found.errors[number][place] = "".join(cell.itertext())
            if (height := _count(cell, "rows-spanned")) > 1:
                found.merged.append(((number, place), (number + height - 1, place)))
            place += _count(cell, "columns-repeated")
        number += _count(row, "rows-repeated")
    return found


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))
