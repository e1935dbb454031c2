import csv
import io
import re
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from campaign.hall.roster.files import formats
from campaign.rules.refusal import Refusal
from tests.hall.roster.sheets import (
    AS_SAVED,
    CLEAN,
    as_read,
    asked,
    grid,
    read,
    sample,
    seats,
    workbook,
)

ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_the_sheet_as_saved_holds_the_same_people_as_the_clean_one():
    assert seats(AS_SAVED) == seats(CLEAN)
    assert [part.region for part in read(AS_SAVED).parts][2:4] == ["Fen, Upper", "Crow’s Rest"]
    assert "Ignored, and not stored: E-mail." in read(AS_SAVED).notes


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_delimiter_and_encoding_gives_the_same_roster(delimiter, encoding):
    assert as_read(written(delimiter=delimiter).encode(encoding)) == CLEAN


def test_utf_8_is_known_though_it_mixes_alphabets():
    sheet = CLEAN.replace("Player One", "负禾狂嘉负禾狂嘉负禾")

    assert as_read(sheet) == sheet


UNTIDY = {
    "columns reversed": written(row[::-1] for row in ROWS),
    "title rows": "Cast; spring, 2026\n\nsep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "stray spaces": written([f" {cell}\u00a0" for cell in row] for row in ROWS),
    "spaces around quotes": CLEAN.replace(',"Fen, Upper",', ', "Fen, Upper" ,'),
    "decimals": CLEAN.replace(",3,3", ',3.0,"3,0"'),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "accents taken apart": CLEAN.replace("é", "e\u0301"),
    "a House with a full stop": CLEAN.replace("Ashgrove,Player Two", "ashgrove.,Player Two"),
    "repeated headings": CLEAN + CLEAN.splitlines()[0],
    "a total": CLEAN + "Total,8,,,,26,23",
    "a player to be confirmed": CLEAN.replace("Brackwater,,", "Brackwater,TBC,"),
}


@pytest.mark.parametrize("habit", UNTIDY)
def test_an_untidy_sheet_gives_the_same_roster(habit):
    assert as_read(UNTIDY[habit]) == CLEAN


@pytest.mark.parametrize(
    ("sheet", "seat"),
    [
        ("FACTION,name,Role\nAsh,Ann,Maud", ("Ash", "Ann", "Maud")),
        ("House,Name,Played by\nAsh,Maud,Ann", ("Ash", "Ann", "Maud")),
        ("House,Faction,Character,Role\nAsh,North,Maud,Spy", ("Ash", "", "Maud")),
        ("House,First,Last\nAsh,Ann,Reed", ("Ash", "Ann Reed", "")),
        ("House,Role,Last\nAsh,Maud,2025", ("Ash", "", "Maud")),
        ("House,Player\nAsh,\n,Ann", ("Ash", "Ann", "")),
        ('House\tCharacter\nAsh\t"Red" Maud', ("Ash", "", '"Red" Maud')),
    ],
)
def test_a_column_is_understood_by_the_company_it_keeps(sheet, seat):
    assert seats(sheet) == [seat]


def test_whatever_is_passed_over_is_named():
    assert read("House,Player,Diet,\nAsh,Ann,vegan,paid\nPrinted on Monday").notes == [
        "Ignored, and not stored: Diet and column D.",
        "Skipped, with no player or character: row 3.",
    ]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "There is nothing in that"),
        ("House,Player\n", "Nobody is listed under the headings in row 1"),
        ("Cast\nGroup,Player\nAsh,Ann", "Row 2 has no heading for Houses"),
        ("House,Who\nAsh,Ann", "Row 1 has no heading for players or characters"),
        ("House,Role,Region\nA,B,Fen\nA,,Weir", "Row 3: it has Weir, but no player or character"),
        ("House,Role,Region\nA,B,Fen, Upper", "Row 2: it has more cells than the headings"),
        ('House,Role\nA,"B\nA,C', "Row 2 has a quotation mark that does not close"),
        ("House,Role,Renown\nA,B,2.5", "Row 2: the renown is “2.5”"),
        ("House,Role,Renown\nA,B,1.000", "Row 2: the renown is “1.000”"),
        ("House,Role,Infamy\nA,B,-1", "Row 2: the infamy is “-1”"),
        ("House,Role\nA,#REF!", "Row 2: the character is the spreadsheet error #REF!"),
        (f"House,Role\nA,{'x' * 61}", "Row 2: the character .* is over 60 characters"),
        ("House,Role\nA,?ucja", "Row 2: the character “.ucja” lost its letters"),
        ("House,Role\nAshgrove,Ma\0ud", "Row 2: the character has garbled"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV, TSV, xlsx, xls or ods file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "not a workbook, or is damaged"),
        (b"PK\x03\x04 and no more", "not a workbook, or is damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_row_and_cause(sheet, message):
    with pytest.raises(Refusal, match=message):
        read(sheet)


@pytest.mark.parametrize(
    ("sheet", "question"),
    [
        ("Team,Faction,Name\nA,B,C", "Row 1: “Team” and “Faction” could each be the house"),
        ("Team,Player,Name,Role\nA,B,C,D", "Row 1: “Name” and “Role” could each be the character"),
        ("House,Player\n,Ann\nAsh,Bo", "Row 2: Ann has no House"),
        ("House,Player\nAsh,Ann\nTBC,Bo", "Row 3: Bo has no House, since row 3 has only “TBC”"),
        ("House,Role\nAsh,Heir\nASH,heir", "Row 3: Ash already has heir, in row 2"),
        ("House,Role,Region\nA,B,Fen\nC,D,fen", "Row 3: fen is also in row 2"),
        ("House,Role,Alliance\nA,B,Pact\n,C,", "Row 2: Is Pact for B alone, or all of A"),
    ],
)
def test_what_could_be_read_two_ways_is_asked_with_its_row(sheet, question):
    [sentence] = asked(sheet)

    assert sentence.startswith(question)


@pytest.mark.parametrize(
    ("sheet", "answer", "column", "likely", "answered"),
    [
        ("Team,Faction,Name\nA,B,C", "column:B=house", "house", ["A"], ["B"]),
        ("House,Role\nA,B\nTBC,C", "place:3=A", "name", ["B"], ["B", "C"]),
        ("House,Role\nA,B\nA,B", "repeat:3=leave-out", "name", ["B", "B 2"], ["B"]),
        ("House,Role,Land\nA,B,Fen\nA,C,Fen", "holder:2=3", "region", ["Fen", ""], ["", "Fen"]),
        ("House,Role,Alliance\nA,B,P\n,C,", "allies:2=one", "alliance", ["P", "P"], ["P", ""]),
    ],
)
def test_an_answer_replaces_the_likely_one(sheet, answer, column, likely, answered):
    assert [getattr(part, column) for part in read(sheet).parts] == likely
    assert [getattr(part, column) for part in read(sheet, answer).parts] == answered
    assert asked(sheet, answer) == []


def test_a_sheet_with_no_headings_can_be_told_its_columns():
    given = "headings=none", "column:A=player", "column:B=house"

    assert seats("Ann,Ash\nBo,Elm", *given) == [("Ash", "Ann", ""), ("Elm", "Bo", "")]


def test_a_row_that_cannot_be_read_can_be_left_out():
    sheet = "House,Role,Renown\nAsh,Maud,lots\n,Hob,2"

    assert seats(sheet, "row:2=leave-out") == [("Ash", "", "Hob")]


def test_faults_are_listed_together_up_to_twenty():
    with pytest.raises(Refusal) as refused:
        read("House,Role,Renown\n" + "A,B,many\n" * 25)

    *shown, rest = refused.value.sentence.splitlines()
    assert [fault.partition(":")[0] for fault in shown] == [f"Row {n}" for n in range(2, 22)]
    assert rest == "And 5 more."


def test_a_workbook_is_read_from_the_visible_sheet_that_has_headings():
    rows = [[float(cell) if cell.isdigit() else cell or None for cell in row] for row in ROWS]
    book = workbook(
        Notes=[["Bring dice"]], Old=ROWS[:2], Cast=[["Cast"], [], *rows], hidden=["Old"]
    )

    assert as_read(book) == CLEAN


def test_two_sheets_that_could_be_the_roster_are_refused():
    with pytest.raises(Refusal, match="“Spring” and “Autumn” could each be the roster"):
        read(workbook(Spring=ROWS, Autumn=ROWS))


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    with pytest.raises(Refusal, match="Row 3: the renown is a formula with no saved result"):
        read(workbook(Cast=[["House", "Role", "Renown"], [], ["Ash", "Maud", "=2+2"]]))


def test_an_error_in_a_workbook_is_not_taken_for_an_empty_cell():
    with pytest.raises(Refusal, match="Row 2: the player is the spreadsheet error #N/A"):
        read(workbook(Cast=[["House", "Role", "Player"], ["Ash", "Maud", "#N/A"]]))


def rewritten(book, change):
    """The workbook, with each of its parts passed through `change`."""
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return file.getvalue()


def peak_while_reading(book):
    tracemalloc.start()
    try:
        with suppress(Refusal):
            grid(book)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("column", "outcome"), [("Z", "row 1048576"), ("XFD", "over 1,000 columns")]
)
@pytest.mark.thorough
def test_a_stray_cell_far_from_the_rest_costs_little_memory(column, outcome):
    stray = f'<row r="1048576"><c r="{column}1048576"><v>7</v></c></row></sheetData>'.encode()
    book = rewritten(workbook(Cast=ROWS), lambda part: part.replace(b"</sheetData>", stray))

    try:
        said = " ".join(read(book).notes)
    except Refusal as refusal:
        said = refusal.sentence

    assert outcome in said.lower()
    assert peak_while_reading(book) < 20 * 1024 * 1024


def test_nor_does_one_in_an_ods():
    stray = b"""
        <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
        <table:table-row>
          <table:table-cell table:number-columns-repeated="900"/>
          <table:table-cell><text:p>x</text:p></table:table-cell>
        </table:table-row></table:table>"""
    book = rewritten(sample("roster.ods"), lambda part: part.replace(b"</table:table>", stray))

    assert grid(book).rows[-1].number > 1_000_000
    assert peak_while_reading(book) < 20 * 1024 * 1024


def test_a_workbook_saved_as_strict_open_xml_is_read():
    def strict(part):
        pattern = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
        return re.sub(pattern, rb"purl.oclc.org/ooxml/\1/", part)

    assert as_read(rewritten(workbook(Cast=ROWS), strict)) == CLEAN


def test_a_fault_of_our_own_is_not_blamed_on_the_workbook(monkeypatch):
    monkeypatch.setattr(formats, "_text", None)

    with pytest.raises(TypeError):
        read(workbook(Cast=ROWS))


def test_five_thousand_rows_are_the_most():
    sheet = "Cast\nHouse,Role\n" + "".join(f"Ash,Rider {n}\n,\n" for n in range(5000))

    assert len(read(sheet).parts) == 5000
    with pytest.raises(Refusal, match="over 5,000 rows"):
        read(sheet + "Ash,One more")


def test_a_file_over_five_megabytes_is_refused():
    with pytest.raises(Refusal, match="over 5 MB"):
        read(CLEAN + "\n" * 5 * 1024 * 1024)


def test_a_small_workbook_that_unpacks_past_fifty_megabytes_is_refused():
    file = io.BytesIO(workbook(Cast=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/image1.bmp", bytes(50 * 1024 * 1024))

    with pytest.raises(Refusal, match="unpacks to over 50 MB"):
        read(file.getvalue())
