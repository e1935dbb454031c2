"""Each rider's chance of becoming champion."""

from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from jousts.models import Rulings
from jousts.rules.tilt.field import Field
from jousts.services import odds, sheets
from jousts.services.knockout_state import Draw
from jousts.services.riders import Jouster


def of_becoming_champion(campaign: Campaign, draw: Draw) -> list[tuple[Jouster, float]] | None:
    """The likeliest first, leaving out those who are out. None until it has been worked out."""
    found = {subject: sheets.of(rider) for subject, rider in draw.riders.items()}
    sheet_of = {subject: sheet for subject, sheet in found.items() if sheet}
    if len(sheet_of) < len(found):
        raise Refusal("The chances need a sheet for every rider.", clause="T1")
    # Of the whole field, so that one answer serves from the draw to the final.
    asked = Field(frozenset(sheet_of.values()), Rulings.of(campaign).tilt_rules)
    field = odds.for_champions.ask(asked)
    if field is None:
        return None
    chances = draw.bracket.chances(lambda a, b: field.goes_through(sheet_of[a], sheet_of[b]))
    ranked = sorted(chances, key=lambda subject: -chances[subject])
    return [(draw.riders[subject], chances[subject]) for subject in ranked]
