from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet, Sum

from campaign.models import Alliance, Campaign, House, Payout, Purse
from campaign.models.prepared import Prepared
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast, Seat

Who = TypeVar("Who", Seat, House, Alliance)

BALANCE = ("pk", "renown", "infamy", "escrow__renown", "escrow__infamy")


@dataclass(frozen=True)
class Holdings:
    to_hand: Tokens
    in_escrow: Tokens

    @cached_property
    def owned(self) -> Tokens:
        return self.to_hand + self.in_escrow


def holdings(campaign: Campaign, only: Collection[int] | None = None) -> dict[int, Holdings]:
    """By purse, each with its escrow."""
    rows = _every_balance(campaign.pk) if only is None else _balances(campaign.pk, only)
    return {pk: Holdings(Tokens(r, i), Tokens(er, ei)) for pk, r, i, er, ei in rows}


@Prepared
def _every_balance(campaign_id: int) -> QuerySet[Purse, Any]:
    return Purse.objects.filter(campaign=campaign_id, escrow_for=None).values_list(*BALANCE)


@Prepared
def _balances(campaign_id: int, ids: Collection[int]) -> QuerySet[Purse, Any]:
    purses = Purse.objects.filter(campaign=campaign_id, escrow_for=None, pk__in=ids)
    return purses.values_list(*BALANCE)


def earned(campaign: Campaign, until_round: int | None = None) -> dict[int, Tokens]:
    """By purse, what the results that stand have paid it: in all, or by the end of a round (R3)."""
    payouts = Payout.objects.filter(settlement__campaign=campaign, settlement__replaced_by=None)
    if until_round is not None:
        payouts = payouts.filter(settlement__round_number__lte=until_round)
    sums = payouts.order_by().values_list("purse").annotate(Sum("renown"), Sum("infamy"))
    return {purse: Tokens(renown, infamy) for purse, renown, infamy in sums}


@dataclass(frozen=True)
class Place(Generic[Who]):
    rank: int
    who: Who
    tokens: Tokens

    @property
    def house(self) -> House | None:
        """Whose shield they bear. An alliance has none."""
        if isinstance(self.who, Seat):
            return self.who.house
        return self.who if isinstance(self.who, House) else None


@dataclass(frozen=True)
class Standings:
    players: list[Place[Seat]]
    houses: list[Place[House]]
    alliances: list[Place[Alliance]]

    @classmethod
    def of(cls, cast: Cast, purses: Mapping[int, Holdings], most: int | None = None) -> "Standings":
        owned = {pk: purse.owned for pk, purse in purses.items()}
        return cls.among(cast.playing, cast.houses.values(), cast.alliances.values(), owned, most)

    @classmethod
    def among(
        cls,
        seats: Sequence[Seat],
        houses: Iterable[House],
        alliances: Iterable[Alliance],
        owned: Mapping[int, Tokens],
        most: int | None = None,
    ) -> "Standings":
        """A House or alliance totals its own purse and those of its members."""
        totals = defaultdict(Tokens, owned)
        members = defaultdict(list)
        for seat in seats:
            members[seat.house.purse_id].append(totals[seat.purse_id])
            if seat.alliance:
                members[seat.alliance.purse_id].append(totals[seat.purse_id])
        for purse, each in members.items():
            totals[purse] += Tokens(sum([t.renown for t in each]), sum([t.infamy for t in each]))
        return cls(
            _ranked(seats, totals, most),
            _ranked(houses, totals, most),
            _ranked(alliances, totals, most),
        )

    @property
    def tables(self) -> dict[str, Sequence[Place[Any]]]:
        """By heading, in the order that every screen shows them."""
        return {"Houses": self.houses, "Alliances": self.alliances, "Players": self.players}

    def cut_to(self, most: int | None) -> "Standings":
        return Standings(self.players[:most], self.houses[:most], self.alliances[:most])


def has_leaders(places: Sequence[Place[Any]]) -> bool:
    """Nobody leads a table in which every standing is nought."""
    return any(place.tokens.standing for place in places)


def _ranked(
    field: Iterable[Who], totals: Mapping[int, Tokens], most: int | None
) -> list[Place[Who]]:
    """Equal standings share a rank."""
    entrants = [(who, totals[who.purse_id]) for who in field if not who.retired]
    entrants.sort(key=lambda entrant: -entrant[1].standing)
    ranks: dict[int, int] = {}
    return [
        Place(ranks.setdefault(tokens.standing, position), who, tokens)
        for position, (who, tokens) in enumerate(entrants[:most], 1)
    ]
