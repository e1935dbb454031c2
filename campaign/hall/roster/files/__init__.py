"""From a file or pasted text to a grid. The contents decide the format, not the file's name."""

from dataclasses import replace
from typing import IO

from campaign.hall.roster.answers import Answers
from campaign.hall.roster.files import delimited, workbook
from campaign.hall.roster.sheet import MAX_BYTES, MEGABYTE, UNREADABLE, Grid
from campaign.rules.refusal import Refusal
from campaign.services import text_files

# How a document or a picture of a cast list begins.
NO_SPREADSHEET = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
NAMES_SHOWN = 6


def read_file(file: IO[bytes]) -> Grid:
    data = file.read(MAX_BYTES + 1)
    _refuse_if_large(data)
    if workbook.is_workbook(data):
        return workbook.read(data)
    if data.startswith(NO_SPREADSHEET) or not (encoding := text_files.encoding_of(data)):
        raise Refusal(UNREADABLE)
    return read_as(data, encoding)


def read_text(pasted: str) -> Grid:
    _refuse_if_large(pasted.encode(errors="replace"))
    return delimited.read(pasted, source="pasted text")


def read_as(data: bytes, encoding: str) -> Grid:
    name = text_files.OLDER.get(encoding, "Unicode")
    grid = delimited.read(text_files.decode(data, encoding), f"{name} text")
    is_a_guess = encoding in text_files.OLDER and not data.isascii()
    return replace(grid, data=data, encoding=encoding) if is_a_guess else grid


def as_answered(grid: Grid, answers: Answers) -> Grid:
    """In the encoding that Control has chosen, if the file's own was only a guess."""
    if not grid.data:
        return grid
    encoding = answers.given.get("encoding", "")
    chosen = read_as(grid.data, encoding) if encoding in text_files.OLDER else grid
    accented = {cell: None for row in chosen.rows for cell in row.cells if not cell.isascii()}
    names = ", ".join(cell[:40] for cell in list(accented)[:NAMES_SHOWN])
    question = f"This is read as {chosen.source}. Are these spelt rightly? {names}"
    # A short Western list can look like any of the others, so no import rests on that guess alone.
    is_usual = grid.encoding == "cp1252"
    answers.choose(
        "encoding", text_files.OLDER, grid.encoding, question=question, is_optional=is_usual
    )
    return chosen


def _refuse_if_large(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"That is over {MAX_BYTES // MEGABYTE} MB. Save the cast list by itself.")
