"""Who is who at this moment, read from the latest facts in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.models import (
    Allegiance,
    Alliance,
    Campaign,
    Hold,
    House,
    Membership,
    Player,
    Region,
    Title,
)
from campaign.rules.lords import if_held
from campaign.rules.names import folded
from campaign.rules.refusal import Objection


@dataclass(frozen=True)
class Seat:
    """A player as they stand now."""

    pk: int
    name: str
    person: str
    purse_id: int
    retired: bool
    held: str
    has_namesake: bool
    house: House
    alliance: Alliance | None

    def __str__(self) -> str:
        # Every House may have its own Spymaster.
        return f"{self.name} of {self.house}" if self.has_namesake else self.name

    @property
    def subject(self) -> str:
        return Player.subject_for(self.pk)

    def if_held(self, verb: str) -> list[Objection]:
        return if_held(self, self.subject, self.held, verb)

    def allied_with(self, other: "Seat") -> bool:
        same_alliance = self.alliance is not None and self.alliance == other.alliance
        return self.house == other.house or same_alliance


@dataclass(frozen=True)
class Land:
    region: Region
    holder_id: int | None


class Cast:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known: dict[int, Seat] = {}

    @cached_property
    def houses(self) -> dict[int, House]:
        return {house.pk: house for house in self.campaign.houses.all()}

    @cached_property
    def alliances(self) -> dict[int, Alliance]:
        return {alliance.pk: alliance for alliance in self.campaign.alliances.all()}

    @cached_property
    def seats(self) -> dict[int, Seat]:
        return self._read(self.campaign.players.all(), is_all=True)

    @cached_property
    def playing(self) -> list[Seat]:
        """The seats that are not retired, House by House."""
        seats = (seat for seat in self.seats.values() if not seat.retired)
        return sorted(seats, key=lambda seat: seat.house.name.casefold())

    @cached_property
    def lands(self) -> dict[int, Land]:
        regions = self.campaign.regions.annotate(
            holder=_latest(Title.objects.filter(region=OuterRef("pk")), "holder")
        )
        return {region.pk: Land(region, region.holder) for region in regions}

    @cached_property
    def purse_owners(self) -> dict[int, int]:
        """Players' ids, by their purses'."""
        return {seat.purse_id: pk for pk, seat in self.seats.items()}

    def only(self, player_ids: Iterable[int]) -> dict[int, Seat]:
        """A few seats, without the cost of reading them all."""
        wanted = set(player_ids)
        if missing := wanted - self._known.keys():
            self._read(self.campaign.players.filter(pk__in=missing), is_all=False)
        return {pk: self._known[pk] for pk in sorted(wanted) if pk in self._known}

    def forget_lands(self) -> None:
        """Regions change hands far more often than the rest of the cast changes."""
        with suppress(AttributeError):
            del self.lands

    def members(self, house_id: int) -> list[Seat]:
        return [seat for seat in self.playing if seat.house.pk == house_id]

    @cached_property
    def _shared_names(self) -> set[str]:
        names = Counter(map(folded, self.campaign.players.values_list("name", flat=True)))
        return {name for name, count in names.items() if count > 1}

    def _read(self, players: QuerySet[Player], *, is_all: bool) -> dict[int, Seat]:
        player = OuterRef("pk")
        rows = players.annotate(
            house=_latest(Membership.objects.filter(player=player), "house"),
            alliance=_latest(Allegiance.objects.filter(player=player), "alliance"),
            held=_latest(Hold.objects.filter(player=player), "reason"),
        ).values("pk", "name", "person", "purse", "retired", "held", "house", "alliance")
        houses = self.houses if is_all else House.objects.in_bulk({row["house"] for row in rows})
        seats = {}
        for row in rows:
            seats[row["pk"]] = Seat(
                pk=row["pk"],
                name=row["name"],
                person=row["person"],
                purse_id=row["purse"],
                retired=row["retired"],
                held=row["held"] or "",
                has_namesake=folded(row["name"]) in self._shared_names,
                house=houses[row["house"]],
                alliance=self.alliances[row["alliance"]] if row["alliance"] else None,
            )
        self._known |= seats
        return seats


def _latest(facts: QuerySet[Any], column: str) -> Subquery:
    return Subquery(facts.order_by("-pk").values(column)[:1])
