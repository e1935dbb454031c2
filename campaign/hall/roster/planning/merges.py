"""A House that an import would empty into another, which was likely a slip for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.hall.roster.answers import Answers, key_for
from campaign.hall.roster.planning.names import Target
from campaign.hall.roster.planning.steps import Step
from campaign.models import House, Region
from campaign.rules.wording import listed
from campaign.services import miscasts
from campaign.services.cast import Cast
from campaign.services.today import Today

MERGE = "merge"
KEEP = "keep"


@dataclass(frozen=True)
class Merge:
    house: House
    into: Target[House]
    regions: list[Region]

    @property
    def sentence(self) -> str:
        homes = f" {self.into.name} is now home to {listed(self.regions)}." if self.regions else ""
        return f"{self.house} is merged into {self.into.name}, and retired.{homes}"


def agreed(steps: list[Step], cast: Cast, answers: Answers) -> Iterator[Merge]:
    for house, step in _emptied(steps, cast):
        if miscasts.obstacle(cast, Today.of(cast.campaign), house):
            continue
        into = step.house
        answer = answers.choose(
            key_for(MERGE, house.name),
            {MERGE: f"Merge it into {into.name}, regions and all", KEEP: "Keep it, empty"},
            MERGE,
            question=f"This leaves nobody in {house}. Was it a mistake for {into.name}?",
            row=step.part.row,
            is_optional=True,
        )
        if answer == MERGE:
            yield Merge(house, into, list(house.region_set.all()))


def _emptied(steps: list[Step], cast: Cast) -> Iterator[tuple[House, Step]]:
    """Each that no row names, and whose seats all go to one that exists. With one such step."""
    named = {step.house.pk for step in steps}
    moves = {step.seat.pk: step for step in steps if step.seat and step.sets_house}
    members = defaultdict(list)
    for seat in cast.seats.values():
        members[seat.house].append(seat.pk)
    for house, seats in members.items():
        if house.pk not in named and all(pk in moves for pk in seats):
            first = moves[seats[0]]
            if first.house.existing and all(moves[pk].house is first.house for pk in seats):
                yield house, first
