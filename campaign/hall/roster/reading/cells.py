"""What one cell can mean."""

import re

from django.utils.text import Truncator

from campaign.hall.roster.headings import Column
from campaign.hall.roster.sheet import NO_RESULT
from campaign.models.fields import NAME_LENGTH
from campaign.rules.refusal import Refusal
from jousts.rules.tilt.sheet import LIMITS

MAX_OPENING_TOKENS = 1000
MAX_EMAIL_LENGTH = 255
BONUS_DICE = {Column.SPEARS, Column.RIDE, Column.STRENGTH}

NOTHING = {"-", "–", "—", "?", "n/a", "none", "tba", "tbc", "tbd"}
DITTO = {'"', '""', "''", "“", "”", "„", "〃", '-"-', "ditto", "as above", "same as above"}
EMAIL = re.compile(r"[^@\s]+@[^@\s.]+\.[^@\s]+")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")
# Not three zeros: 1.000 is a thousand in half of Europe.
WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]00?)?")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
# What a spreadsheet writes for letters that its encoding lacks. "Ann?" is only a doubt.
LOST_LETTERS = re.compile(r"\?[?\w]")


def name(column: Column, cell: str) -> str:
    if _is_blank(column, cell):
        return ""
    if LOST_LETTERS.search(cell):
        raise Refusal(
            f"the {column} {quoted(cell)} lost its letters when the sheet was saved. "
            "Save the original as xlsx or CSV UTF-8."
        )
    if UNPRINTABLE.search(cell):
        raise Refusal(
            f"the {column} has garbled letters. Retype it, or save the sheet as xlsx or CSV UTF-8."
        )
    if len(cell) > NAME_LENGTH:
        raise Refusal(f"the {column} {quoted(cell)} is over {NAME_LENGTH} characters long.")
    return cell


def several_names(column: Column, cell: str) -> list[str]:
    """Parted by semicolons, since a name may have a comma in it."""
    parts = [part.strip() for part in cell.split(";")]
    if any(len(part) > NAME_LENGTH for part in parts):
        raise Refusal(
            f"the {column} {quoted(cell)} have a name of over {NAME_LENGTH} characters. "
            "Part the names with semicolons."
        )
    return list(filter(None, (name(column, part) for part in parts)))


def number(column: Column, cell: str) -> int | None:
    """Opening tokens, or one of a tilt sheet's figures."""
    if _is_blank(column, cell):
        return None
    limit = LIMITS.get(column)
    least, most = (limit.least, limit.most) if limit else (0, MAX_OPENING_TOKENS)
    # A sheet's bonus dice are often written as 2B.
    digits = cell.rstrip("Bb") if column in BONUS_DICE else cell
    found = WHOLE_NUMBER.fullmatch(digits.replace("−", "-"))
    if not found or not least <= int(found[1]) <= most:
        raise Refusal(
            f"the {column.label.lower()} is {quoted(cell)}. "
            f"Write a whole number from {least} to {most}, in plain digits."
        )
    return int(found[1])


def is_nothing(cell: str) -> bool:
    return not cell or cell.casefold() in NOTHING


def is_ditto(cell: str) -> bool:
    return cell.casefold() in DITTO


def is_email(cell: str) -> bool:
    return len(cell) < MAX_EMAIL_LENGTH and bool(EMAIL.fullmatch(cell))


def quoted(cell: str) -> str:
    return f"“{Truncator(cell).chars(30)}”"


def _is_blank(column: Column, cell: str) -> bool:
    what = column.label.lower()
    if cell == NO_RESULT:
        raise Refusal(f"the {what} is a formula with no saved result. Type its value instead.")
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise Refusal(f"the {what} is the spreadsheet error {cell}.")
    if is_ditto(cell):
        raise Refusal(f"the {what} is a ditto mark, with no row above it.")
    return is_nothing(cell)
