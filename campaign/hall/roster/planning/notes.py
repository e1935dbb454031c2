"""What an import leaves alone, where someone might expect otherwise."""

from collections.abc import Iterator

from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning.steps import Step
from campaign.hall.roster.sheet import first_few
from campaign.rules.names import same_name
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast

MAX_NAMED = 10


def left_alone(steps: list[Step], cast: Cast, columns: list[Column]) -> list[str]:
    notes = first_few(
        [f"Row {step.part.row}: {note}" for step in steps for note in _of_row(step, cast, columns)]
    )
    named = {step.seat.pk for step in steps if step.seat}
    if steps and (absent := [seat for seat in cast.playing if seat.pk not in named]):
        who = listed(absent) if len(absent) <= MAX_NAMED else counted(len(absent), "seat")
        notes.append(f"Not on this roster, and left in the campaign: {who}.")
    if named and {Column.RENOWN, Column.INFAMY} & set(columns):
        notes.append("Renown and infamy are given only to new seats. Other ledgers stay.")
    return notes


def _of_row(step: Step, cast: Cast, columns: list[Column]) -> Iterator[str]:
    part, seat = step.part, step.seat
    if seat and seat.retired:
        yield f"{seat} stays retired."
        return
    if step.region and (region := step.region.existing):
        holder = cast.seat(cast.lands[region.pk].holder_id)
        if region.retired:
            yield f"{region} stays retired."
        elif not step.takes_region and holder != seat:
            yield f"{region} has since gone to {holder or 'nobody'}, and stays."
    if seat is None:
        return
    if part.character and not same_name(part.name, step.name):
        yield f"{part.name} has since been renamed {step.name}, and stays so."
    if Column.PLAYER in columns and not same_name(part.player, step.person):
        yield f"{seat} is now played by {step.person or 'nobody'}, and stays so."
    if not step.sets_house and step.house.existing != seat.house:
        yield f"{seat.name} has since moved to {seat.house}, and stays."
    alliance = step.alliance.existing if step.alliance else None
    if Column.ALLIANCE in columns and not step.sets_alliance and alliance != seat.alliance:
        yield f"{seat} is now in {seat.alliance or 'no alliance'}, and stays."
