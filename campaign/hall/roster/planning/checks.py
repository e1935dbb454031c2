"""What would leave a campaign in a state that its own pages refuse."""

from collections import Counter
from collections.abc import Iterator, Mapping

from campaign.hall.roster.planning.steps import Step
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from jousts.models import PlayerSheet
from jousts.models.sheets import figures
from jousts.rules.tilt.sheet import Sheet

Fault = tuple[Step, str]


def faults(steps: list[Step], cast: Cast, tilt_sheets: Mapping[int, PlayerSheet]) -> list[str]:
    found = [
        *_retired(steps),
        *_namesakes(steps, cast),
        *_shared_regions(steps),
        *_unlawful_sheets(steps, tilt_sheets),
    ]
    return [f"Row {step.part.row}: {fault}" for step, fault in found]


def _retired(steps: list[Step]) -> Iterator[Fault]:
    for step in steps:
        for body, is_joined in ((step.house, step.sets_house), (step.alliance, step.sets_alliance)):
            if body and is_joined and body.is_retired:
                yield step, f"{body.name} has been retired. Restore it first."


def _namesakes(steps: list[Step], cast: Cast) -> Iterator[Fault]:
    """Play can have moved a character into the House where a row would seat another."""
    before = {pk: (seat.house, folded(seat.name)) for pk, seat in cast.seats.items()}
    taken: Counter[tuple[object, str]] = Counter(before.values())
    arrivals = []
    for step in steps:
        was = before[step.seat.pk] if step.seat else None
        house = was[0] if was and not step.sets_house else step.house.existing or step.house.name
        if (place := (house, folded(step.name))) != was:
            taken.subtract([was] if was else [])
            taken[place] += 1
            arrivals.append((step, place))
    for step, place in arrivals:
        if taken[place] > 1:
            yield step, f"{place[0]} already has a character called {step.name}."


def _shared_regions(steps: list[Step]) -> Iterator[Fault]:
    """Two names in a sheet can be said to mean one region."""
    first_rows: dict[object, int] = {}
    for step in steps:
        if step.region:
            first = first_rows.setdefault(step.region, step.part.row)
            if first != step.part.row:
                yield step, f"{step.region.name} is also in row {first}."


def _unlawful_sheets(steps: list[Step], tilt_sheets: Mapping[int, PlayerSheet]) -> Iterator[Fault]:
    """A figure that the roster leaves alone may not go with one that it changes."""
    for step in steps:
        if step.seat and step.figures and (sheet := tilt_sheets.get(step.seat.pk)):
            try:
                Sheet(name="", **(figures(sheet) | step.figures))
            except Refusal as refusal:
                yield step, refusal.sentence
