"""What is drawn over the map. The land itself is no panel, since it is large and seldom changes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.live.panel import Context, Panel, register, single
from campaign.hall.live.state import BATTLEFIELD, REALM, CampaignState
from campaign.hall.realm.atlas import Atlas, Spot
from campaign.hall.screens.phone.panels.papers import MOVES
from campaign.models import House, Order
from campaign.rules.wording import listed
from campaign.services.cast import Seat
from campaign.views.access import Access

MOST_PAWNS = 5


@dataclass(frozen=True)
class Company:
    """The characters who are in one region."""

    region_id: int
    spot: Spot
    seats: list[Seat]

    @property
    def pawns(self) -> list[Seat]:
        return self.seats if len(self.seats) <= MOST_PAWNS else []

    @property
    def sentence(self) -> str:
        return f"At {self.spot.name}: {listed(self.seats)}."


@dataclass(frozen=True)
class Arrow:
    house: House
    target: Spot
    # An order with no base has neither, and is drawn as a ring round its target.
    tail: Spot | None = None
    head: Spot | None = None

    @classmethod
    def of(cls, order: Order, atlas: Atlas) -> "Arrow":
        base, target = order.base_id, order.region_id
        if base is None or base not in atlas.spots:
            return cls(order.house, atlas.spots[target])
        ends = atlas.short_of(base, target), atlas.short_of(target, base)
        return cls(order.house, atlas.spots[target], *ends)

    @property
    def sentence(self) -> str:
        start = f"from {self.tail.name}" if self.tail else "from no named base"
        return f"{self.house} attacks {self.target.name}, {start}."


def public(state: CampaignState) -> Context:
    return {"realm": state.realm}


def movements(state: CampaignState) -> Context:
    """Where every character is (P2), and every order (J8)."""
    spots, battlefield = state.atlas.spots, state.battlefield
    present = defaultdict(list)
    for seat in state.cast.playing:
        present[battlefield.places.get(seat.pk)].append(seat)
    orders = [fight.order for fight in battlefield.fights.values()]
    return {
        "companies": [
            Company(pk, spots[pk], present[pk])
            for pk in state.cast.lands
            if pk in present and pk in spots
        ],
        "arrows": [Arrow.of(order, state.atlas) for order in orders if order.region_id in spots],
    }


def my_place(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    spots, places = state.atlas.spots, state.battlefield.places
    return {
        pk: {"region_id": places[pk], "spot": spots[places[pk]]} if places.get(pk) in spots else {}
        for pk in players
    }


register(
    "map",
    Panel("map_news", Access.ANYONE, single(public), REALM),
    Panel("map_key", Access.ANYONE, single(public), REALM),
    Panel("map_movements", Access.REFEREE, single(movements), BATTLEFIELD),
    Panel("my_place", Access.PLAYER, my_place, MOVES, is_plain=True),
)
