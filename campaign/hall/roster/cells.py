"""What one cell can mean."""

import re

from django.utils.text import Truncator

from campaign.hall.roster.headings import Column
from campaign.hall.roster.workbook import NO_RESULT
from campaign.models.fields import NAME_LENGTH
from campaign.rules.refusal import Refusal

MAX_OPENING_TOKENS = 1000

NOTHING = {"-", "–", "—", "?", "n/a", "none", "tba", "tbc", "tbd"}
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
# Not three zeros: 1.000 is a thousand in half of Europe.
WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,9})(?:[.,]00?)?")
GARBLED = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]"
    # UTF-8 that has been read as Windows-1252,
    r"|[ÃÅ][¡-¿‰œ–…˜‚]|â€"
    # and the old Mac encoding.
    r"|[a-z][ŽŠŒŸ]|[a-zA-Z][†‡ˆ‰™¿][a-z]"
)


def name(column: Column, cell: str) -> str:
    if _is_blank(column, cell):
        return ""
    if GARBLED.search(cell):
        raise Refusal(
            f"the {column} has garbled letters. Retype it, or save the sheet as xlsx or CSV UTF-8."
        )
    if len(cell) > NAME_LENGTH:
        raise Refusal(f"the {column} {_quoted(cell)} is over {NAME_LENGTH} characters long.")
    return cell


def tokens(column: Column, cell: str) -> int | None:
    if _is_blank(column, cell):
        return None
    number = WHOLE_NUMBER.fullmatch(cell)
    if not number or int(number[1]) > MAX_OPENING_TOKENS:
        raise Refusal(
            f"the {column} is {_quoted(cell)}. "
            f"Write a whole number from 0 to {MAX_OPENING_TOKENS}, in plain digits."
        )
    return int(number[1])


def _is_blank(column: Column, cell: str) -> bool:
    if cell == NO_RESULT:
        raise Refusal(f"the {column} is a formula with no saved result. Type its value instead.")
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise Refusal(f"the {column} is the spreadsheet error {cell}.")
    if cell.casefold() not in NOTHING:
        return not cell
    # Taken as blank, it would put the row in the House above.
    if column is Column.HOUSE:
        raise Refusal(f"the house is {_quoted(cell)}, and every seat needs a House.")
    return True


def _quoted(cell: str) -> str:
    return f"“{Truncator(cell).chars(30)}”"
