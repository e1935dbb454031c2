"""From a file or pasted text to a grid. The contents decide the format, not the file's name."""

from typing import IO

from campaign.hall.roster.files import delimited, text, workbook
from campaign.hall.roster.sheet import MAX_BYTES, MEGABYTE, UNREADABLE, Grid
from campaign.rules.refusal import Refusal

# How a document or a picture of a cast list begins.
NO_SPREADSHEET = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


def read_file(file: IO[bytes]) -> Grid:
    data = file.read(MAX_BYTES + 1)
    _refuse_if_large(data)
    if data.startswith(NO_SPREADSHEET):
        raise Refusal(UNREADABLE)
    return workbook.read(data) if workbook.is_workbook(data) else delimited.read(*text.decode(data))


def read_text(pasted: str) -> Grid:
    _refuse_if_large(pasted.encode(errors="replace"))
    return delimited.read(pasted, source="pasted text")


def _refuse_if_large(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"That is over {MAX_BYTES // MEGABYTE} MB. Save the cast list by itself.")
