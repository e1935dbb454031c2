"""Everyone in one list, House by House."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.hall.live.state import CampaignState
from campaign.models import House, Region
from campaign.services.battlefield import muster
from campaign.services.battlefield.muster import MusterRow
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Holdings


@dataclass(frozen=True)
class Member:
    seat: Seat
    purse: Holdings
    land: list[Region]
    # None unless Control has asked to see the secrets.
    row: MusterRow | None


@dataclass(frozen=True)
class Household:
    house: House
    purse: Holdings
    members: list[Member]
    home_regions: list[Region]


def households(state: CampaignState, *, with_secrets: bool, with_retired: bool) -> list[Household]:
    cast, land = state.cast, land_by_holder(state.cast)
    members, homes = defaultdict(list), defaultdict(list)
    for seat in cast.seats.values() if with_retired else cast.playing:
        row = muster.row(state.battlefield, seat, sees_secrets=True) if with_secrets else None
        member = Member(seat, state.holdings[seat.purse_id], land[seat.pk], row)
        members[seat.house.pk].append(member)
    for one in cast.lands.values():
        homes[one.region.home_id].append(one.region)
    return [
        Household(house, state.holdings[house.purse_id], members[pk], homes[pk])
        for pk, house in cast.houses.items()
        if with_retired or not house.retired
    ]


def land_by_holder(cast: Cast) -> dict[int | None, list[Region]]:
    held = defaultdict(list)
    for land in cast.lands.values():
        if not land.region.retired:
            held[land.holder_id].append(land.region)
    return held
