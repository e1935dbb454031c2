"""Who holds each region, now or as a round ended. It holds no secret, so anyone may see it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign.models import Battle, House, Membership, Order, Region, Round
from campaign.rules import titles
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from jousts.models import Notice


@dataclass(frozen=True)
class Tile:
    region: Region
    holder: Seat | None
    has_joust: bool
    has_battle: bool

    @property
    def is_in_other_hands(self) -> bool:
        return self.holder is not None and self.holder.house.pk != self.region.home_id


@dataclass(frozen=True)
class Homeland:
    """A House's home regions, whoever holds them."""

    house: House
    tiles: list[Tile]


# Shown by hall/parts/realm.html. Retired regions are left out, of past rounds too.
Realm = list[Homeland]


def realm_now(cast: Cast, today: Today) -> Realm:
    holders = {pk: cast.seat(land.holder_id) for pk, land in cast.lands.items()}
    # Battle orders are secret until High Noon (J8).
    targets = set() if today.keeps_secrets else _targets(today.round)
    return _homelands(cast, holders, _venues(today.round), targets)


def realm_after(cast: Cast, round_number: int) -> Realm:
    """Round 0 is before play. A round that has not ended is as things stand."""
    rounds = {round_.number: round_ for round_ in cast.campaign.rounds.all()}
    if round_number + 1 not in rounds:
        return realm_now(cast, Today.of(cast.campaign))
    round_, next_dawn = rounds.get(round_number), rounds[round_number + 1].action_id
    seats = _seats_before(cast, next_dawn)
    holders = {
        region: seats.get(holder or 0) or cast.seat(holder)
        for region, holder in titles.holders_after(cast.grants, round_number).items()
    }
    return _homelands(cast, holders, _venues(round_), _targets(round_))


def _seats_before(cast: Cast, action_id: int) -> dict[int, Seat]:
    """Each in the House that they were in then."""
    moves = Membership.objects.filter(player__campaign=cast.campaign, action__lt=action_id)
    return {
        player: replace(cast.seats[player], house=cast.houses[house])
        for player, house in moves.values_list("player", "house")
    }


def _venues(round_: Round | None) -> set[int]:
    if round_ is None:
        return set()
    notices = Notice.objects.filter(joust__announcement__round=round_, joust__cancellation=None)
    # An amendment is a later notice for the same joust.
    return set(dict(notices.values_list("joust", "venue")).values())


def _targets(round_: Round | None) -> set[int]:
    orders = Order.objects.filter(battle__in=Battle.objects.filter(round=round_).standing())
    # An amendment is a later order for the same battle.
    return set(dict(orders.values_list("battle", "region")).values())


def _homelands(
    cast: Cast, holders: Mapping[int, Seat | None], venues: set[int], targets: set[int]
) -> Realm:
    tiles = defaultdict(list)
    for pk, land in cast.lands.items():
        if pk in holders and not land.region.retired:
            tile = Tile(land.region, holders[pk], has_joust=pk in venues, has_battle=pk in targets)
            tiles[land.region.home_id].append(tile)
    return [Homeland(house, tiles[pk]) for pk, house in cast.houses.items() if pk in tiles]
