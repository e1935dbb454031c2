"""Short ways to write a roster, and to read it back."""

import io
from dataclasses import astuple
from pathlib import Path

import openpyxl

from campaign.hall.roster import files, importing
from campaign.hall.roster.answers import Answers
from campaign.hall.roster.planning import ImportPlan
from campaign.hall.roster.reading import Roster
from campaign.hall.roster.sheet import Faults
from campaign.services import standings
from campaign.services.cast import Cast

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = Path(__file__).parent / "samples"
CLEAN = (EXAMPLES / "roster.csv").read_text(encoding="utf-8")
AS_SAVED = (EXAMPLES / "roster-as-saved.csv").read_bytes()


def grid(sheet):
    return files.read_file(io.BytesIO(sheet.encode() if isinstance(sheet, str) else sheet))


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(sheet, *given):
    """With the likely answer to whatever is not given."""
    roster = Roster(grid(sheet), Answers(given))
    if roster.faults:
        raise Faults(roster.faults)
    return roster


def asked(sheet, *given):
    Roster(grid(sheet), answers := Answers(given))
    return [choice.sentence for choice in answers.unanswered]


def as_read(sheet):
    """Of a sheet that raises no question."""
    assert asked(sheet) == []
    return read(sheet).as_csv()


def seats(sheet, *given):
    return [(part.house, part.player, part.character) for part in read(sheet, *given).parts]


def plan(campaign, sheet, *given):
    return ImportPlan(Cast(campaign), grid(sheet), given)


def load(control, sheet, *given):
    return importing.import_roster(control, grid(sheet), given)


def as_seated(campaign):
    """The campaign, written out as a roster's rows."""
    cast, purses = Cast(campaign), standings.holdings(campaign)
    regions = {land.holder_id: land.region.name for land in cast.lands.values()}
    return {
        (
            *(seat.house.name, seat.person, seat.name, regions.get(pk, "")),
            seat.alliance.name if seat.alliance else "",
            *vars(purses[seat.purse_id].to_hand).values(),
        )
        for pk, seat in cast.seats.items()
    }


def as_listed(sheet):
    """To compare with `as_seated`."""
    return {astuple(part)[1:8] for part in read(sheet).parts}


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
