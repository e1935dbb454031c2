"""Which seat each row of a roster already has, if any."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaign.hall.roster.reading import RosterRow
from campaign.models import Allegiance, Campaign, Membership, Title
from campaign.rules.kinds import Kind
from campaign.rules.names import folded
from campaign.services.cast import Cast, Seat

# Surest first. A row and a seat are one when they alone agree on all of a set of marks.
LIKENESSES = [
    ("house", "name"),
    ("house_now", "name"),
    ("house", "person"),
    ("house_now", "person"),
    ("name", "person"),
    ("name", "region"),
    ("house", "region", "lacks"),
]

Marks = dict[str, str]


@dataclass(frozen=True)
class SetUp:
    """What set-up last said, whatever play has changed since. All are ids."""

    house_of: dict[int, int]
    alliance_of: dict[int, int | None]
    holder_of: dict[int, int | None]

    @classmethod
    def of(cls, campaign: Campaign) -> "SetUp":
        said = {"action__campaign": campaign, "action__kind": Kind.SETUP}
        return cls(
            dict(Membership.objects.filter(**said).values_list("player", "house")),
            dict(Allegiance.objects.filter(**said).values_list("player", "alliance")),
            dict(Title.objects.filter(**said).values_list("region", "holder")),
        )


def match(parts: Iterable[RosterRow], cast: Cast, set_up: SetUp) -> dict[int, Seat]:
    """By row number. Either the sheet or the app may have renamed, moved or recast a seat."""
    regions = {holder: cast.lands[pk].region.name for pk, holder in set_up.holder_of.items()}
    rows = {p.row: _marks(p.house, p.house, p.name, p.player, p.region) for p in parts}
    seats = {
        pk: _marks(
            cast.houses[set_up.house_of[pk]].name,
            seat.house.name,
            seat.name,
            seat.person,
            regions.get(pk, ""),
        )
        for pk, seat in cast.seats.items()
    }
    matched = {}
    for likeness in LIKENESSES:
        free = _unique(seats, likeness)
        for marks, row in _unique(rows, likeness).items():
            if marks in free:
                matched[row] = cast.seats[free[marks]]
                del rows[row], seats[free[marks]]
        # Someone whose seat was retired may well be given a new character.
        if likeness == ("house_now", "name"):
            seats = {pk: marks for pk, marks in seats.items() if not cast.seats[pk].retired}
    return matched


def _marks(house: str, house_now: str, name: str, person: str, region: str) -> Marks:
    lacks = "player" if not person else "character" if name == person else ""
    marks = {"house": house, "house_now": house_now, "name": name, "person": person}
    return {k: folded(v) for k, v in (marks | {"region": region, "lacks": lacks}).items()}


def _unique(marked: Mapping[int, Marks], likeness: Iterable[str]) -> dict[tuple[str, ...], int]:
    owners = defaultdict(list)
    for owner, marks in marked.items():
        owners[tuple(marks[mark] for mark in likeness)].append(owner)
    return {marks: found[0] for marks, found in owners.items() if all(marks) and len(found) == 1}
