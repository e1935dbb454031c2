"""Who is who at this moment, read from the latest facts in a fixed number of queries."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.models import (
    Allegiance,
    Alliance,
    Border,
    Campaign,
    Hold,
    House,
    Membership,
    Player,
    Region,
    Title,
)
from campaign.models.prepared import Prepared
from campaign.rules import titles
from campaign.rules.lords import if_held
from campaign.rules.names import folded
from campaign.rules.refusal import Objection
from campaign.rules.results import Cause, When
from campaign.rules.titles import Grant, Passing

PlayerRow = dict[str, Any]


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

    @cached_property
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
        return {alliance.pk: alliance for alliance in _alliances(self.campaign.pk)}

    @cached_property
    def seats(self) -> dict[int, Seat]:
        return self._seat(_with_places(self.campaign.players.all()), self.houses)

    @cached_property
    def playing(self) -> list[Seat]:
        """The seats that are not retired, House by House."""
        seats = (seat for seat in self.seats.values() if not seat.retired)
        return sorted(seats, key=lambda seat: seat.house.name.casefold())

    @cached_property
    def grants(self) -> list[Grant]:
        """Every title that stands."""
        standing = Title.objects.filter(
            settlement__campaign=self.campaign, settlement__replaced_by=None
        )
        rows = standing.values_list(
            *("settlement__round_number", "settlement__place", "settlement", "settlement__cause"),
            *("region", "holder", "moves_banner"),
        )
        return [
            Grant(When(number, place), result, Cause(cause), region, holder, moves_banner)
            for number, place, result, cause, region, holder, moves_banner in rows
        ]

    @cached_property
    def passings(self) -> list[Passing]:
        """Each time that a region changed hands, in the order of play."""
        return list(titles.passings(self.grants))

    @cached_property
    def lands(self) -> dict[int, Land]:
        """Putting a result right can leave a region to a retired player. Nobody holds that."""
        retired = set(self.campaign.players.filter(retired=True).values_list("pk", flat=True))
        holders = {
            region: holder
            for region, holder in titles.holders(self.grants).items()
            if holder not in retired
        }
        return {one.pk: Land(one, holders.get(one.pk)) for one in self.campaign.regions.all()}

    @cached_property
    def borders(self) -> dict[int, set[int]]:
        """The neighbours of each region that has any. A retired region borders nothing."""
        facts = Border.objects.filter(
            region__campaign=self.campaign, region__retired=False, neighbour__retired=False
        )
        rows = facts.values_list("region", "neighbour", "is_joined")
        latest = {frozenset((one, other)): is_joined for one, other, is_joined in rows}
        neighbours: dict[int, set[int]] = {}
        for (one, other), is_joined in latest.items():
            if is_joined:
                neighbours.setdefault(one, set()).add(other)
                neighbours.setdefault(other, set()).add(one)
        return neighbours

    def neighbours(self, region_id: int) -> set[int]:
        return self.borders.get(region_id, set())

    @cached_property
    def owners(self) -> dict[int, Seat | House | Alliance]:
        """Everyone who has a purse, by its id. The bank is nobody's."""
        everyone: list[Seat | House | Alliance] = [
            *self.seats.values(),
            *self.houses.values(),
            *self.alliances.values(),
        ]
        return {owner.purse_id: owner for owner in everyone}

    @cached_property
    def purse_owners(self) -> dict[int, int]:
        """Players' ids, by their purses'."""
        return {seat.purse_id: pk for pk, seat in self.seats.items()}

    def players_with(self, purse_ids: Iterable[int]) -> list[int]:
        return [self.purse_owners[pk] for pk in purse_ids if pk in self.purse_owners]

    def seat(self, player_id: int | None) -> Seat | None:
        """For a holder or a rider, who may be nobody."""
        return self.seats.get(player_id) if player_id else None

    def as_in_round(self, seat: Seat, number: int) -> Seat:
        """In the House and alliance that they were in as that round ended, if they were playing."""
        then = {"player": seat.pk, "action__round_number__lte": number}
        membership = Membership.objects.filter(**then).last()
        allegiance = Allegiance.objects.filter(**then).last()
        if membership is None:
            return seat
        alliance = allegiance.alliance if allegiance else None
        return replace(seat, house=membership.house, alliance=alliance)

    def only(self, player_ids: Iterable[int]) -> dict[int, Seat]:
        """A few seats, without the cost of reading them all."""
        wanted = set(player_ids)
        if missing := wanted - self._known.keys():
            rows = _players(self.campaign.pk, missing)
            self._seat(rows, {one.pk: one for one in _houses({row["house"] for row in rows})})
        return {pk: self._known[pk] for pk in sorted(wanted) if pk in self._known}

    def forget_lands(self) -> None:
        """Regions change hands far more often than the rest of the cast changes."""
        for name in ("grants", "passings", "lands"):
            vars(self).pop(name, None)

    def members(self, house_id: int) -> list[Seat]:
        return [seat for seat in self.playing if seat.house.pk == house_id]

    @cached_property
    def _shared_names(self) -> set[str]:
        names = Counter(map(folded, _names(self.campaign.pk)))
        return {name for name, count in names.items() if count > 1}

    def _seat(self, rows: Iterable[PlayerRow], houses: dict[int, House]) -> dict[int, Seat]:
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


def _with_places(players: QuerySet[Player]) -> QuerySet[Any, Any]:
    player = OuterRef("pk")
    return players.annotate(
        house=_latest(Membership.objects.filter(player=player), "house"),
        alliance=_latest(Allegiance.objects.filter(player=player), "alliance"),
        held=_latest(Hold.objects.filter(player=player), "reason"),
    ).values("pk", "name", "person", "purse", "retired", "held", "house", "alliance")


@Prepared
def _players(campaign_id: int, ids: Collection[int]) -> QuerySet[Any, PlayerRow]:
    return _with_places(Player.objects.filter(campaign=campaign_id, pk__in=ids))


@Prepared
def _names(campaign_id: int) -> QuerySet[Player, str]:
    return Player.objects.filter(campaign=campaign_id).order_by().values_list("name", flat=True)


@Prepared
def _houses(ids: Collection[int]) -> QuerySet[House]:
    return House.objects.filter(pk__in=ids)


@Prepared
def _alliances(campaign_id: int) -> QuerySet[Alliance]:
    return Alliance.objects.filter(campaign=campaign_id)


def _latest(facts: QuerySet[Any], column: str) -> Subquery:
    return Subquery(facts.order_by("-pk").values(column)[:1])
