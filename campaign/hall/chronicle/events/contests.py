"""Events that have a winner: bouts, walkovers, duels and battles."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial

from django.db.models import QuerySet

from campaign.hall.chronicle.events.event import Event, as_read_by
from campaign.models import Battle, House, Order, Part
from campaign.models.prepared import Prepared
from campaign.rules.battles import Army
from campaign.services.cast import Cast, Seat
from jousts.models import Bout, Contender, Duel, Rider
from jousts.models.bouts import PlayerOrNpc
from jousts.rules.bout import Format, State, ending
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Pair, Side, pair
from jousts.services import duels
from jousts.services.riders import Jouster, of_rows

# By the id of what was played, a way to make its event.
Makers = dict[int, Callable[..., Event]]


@dataclass(frozen=True)
class Encounter(Event):
    """Between two riders, or two duellists."""

    riders: Pair[Jouster]

    emblem = "lance"

    def names(self, reader_id: int | None) -> Pair[object]:
        return pair(lambda side: as_read_by(self.riders[side], reader_id))

    @property
    def player_ids(self) -> list[int]:
        return [rider.pk for rider in self.riders if isinstance(rider, Seat)]

    @property
    def victor(self) -> Jouster | None:
        side = self.result.side
        return None if side is None or self.result.state == State.DEMURRED else self.riders[side]

    @property
    def house(self) -> House | None:
        """Whose shield goes beside it."""
        return self.victor.house if self.victor else None

    def is_triumph_for(self, seat: Seat) -> bool:
        return self.victor == seat


@dataclass(frozen=True)
class BoutEvent(Encounter):
    bout: Bout

    def words(self, reader_id: int | None) -> str:
        side = None if self.result.side is None else Side(self.result.side)
        return ending(
            State(self.result.state), side, self.names(reader_id), Format(self.bout.format)
        )

    @property
    def is_news(self) -> bool:
        return self.result.state != State.ABANDONED

    @property
    def was_ridden(self) -> bool:
        return self.result.state in (State.WON, State.DRAWN)

    @property
    def land_cause(self) -> str:
        return f"staked in {self.bout}"


@dataclass(frozen=True)
class WalkoverEvent(Encounter):
    def words(self, reader_id: int | None) -> str:
        names = self.names(reader_id)
        if self.result.side is None:
            return f"{names[0]} and {names[1]} were both struck out"
        victor = Side(self.result.side)
        return f"{names[victor]} had a walkover against {names[victor.other]}"


@dataclass(frozen=True)
class DuelEvent(Encounter):
    riders: Pair[Seat]

    emblem = "swords"

    @property
    def report(self) -> DuelReport:
        return duels.as_recorded(self.result, self.riders)

    def words(self, reader_id: int | None) -> str:
        return self.report.told(self.names(reader_id))

    @property
    def is_news(self) -> bool:
        return self.result.state != DuelState.DROPPED


@dataclass(frozen=True)
class BattleEvent(Event):
    order: Order
    # By player.
    armies: dict[int, Army]

    emblem = "swords"

    @property
    def battle(self) -> Battle:
        return self.order.battle

    @property
    def house(self) -> House:
        """Whose shield goes beside it."""
        return self.order.house

    @property
    def victor(self) -> Army:
        return Army(self.result.side or 0)

    def words(self, reader_id: int | None) -> str:
        house, region = self.order.house, self.order.region
        if reader_id is not None and reader_id in self.armies:
            army = self.armies[reader_id]
            verb = "attacked" if army is Army.ATTACK else "defended"
            return f"you {verb} {region}, and {'won' if army is self.victor else 'lost'}"
        if self.victor is Army.ATTACK:
            return f"{house} won the battle for {region}"
        return f"{house} was driven off from {region}"

    @property
    def player_ids(self) -> list[int]:
        return list(self.armies)

    def is_triumph_for(self, seat: Seat) -> bool:
        return self.armies.get(seat.pk) is self.victor

    @property
    def land_cause(self) -> str:
        return f"in battle {self.battle.number}"


def of_bouts(cast: Cast, ids: Collection[int]) -> Makers:
    rows = _riders(ids)
    bouts = {row.bout_id: row.bout for row in rows}
    pairs = _paired(cast, ((row.bout_id, row) for row in rows))
    return {pk: partial(BoutEvent, riders=pairs[pk], bout=bouts[pk]) for pk in bouts}


@Prepared
def _riders(bout_ids: Collection[int]) -> QuerySet[Rider]:
    return Rider.objects.filter(bout__in=bout_ids).select_related("bout", "npc")


def of_walkovers(cast: Cast, ids: Collection[int]) -> Makers:
    rows = Contender.objects.filter(challenge__in=ids).select_related("npc")
    pairs = _paired(cast, ((row.challenge_id, row) for row in rows))
    return {pk: partial(WalkoverEvent, riders=riders) for pk, riders in pairs.items()}


def of_duels(cast: Cast, ids: Collection[int]) -> Makers:
    found = Duel.objects.filter(pk__in=ids)
    return {duel.pk: partial(DuelEvent, riders=duels.duellists(duel, cast)) for duel in found}


def of_battles(cast: Cast, ids: Collection[int]) -> Makers:
    armies: dict[int, dict[int, Army]] = defaultdict(dict)
    parts = Part.objects.filter(verdict__battle__in=ids)
    for battle, player, army in parts.values_list("verdict__battle", "player", "army"):
        armies[battle][player] = Army(army)
    orders = Order.objects.filter(battle__in=ids).select_related("battle", "house", "region")
    # An amendment is a later order for the same battle.
    return {
        order.battle_id: partial(BattleEvent, order=order, armies=armies[order.battle_id])
        for order in orders
    }


def _paired(cast: Cast, rows: Iterable[tuple[int, PlayerOrNpc]]) -> dict[int, Pair[Jouster]]:
    both = defaultdict(list)
    for pk, row in rows:
        both[pk].append(row)
    # In one query, and not one for each pair.
    cast.only(row.player_id for two in both.values() for row in two if row.player_id)
    return {pk: of_rows(two, cast) for pk, two in both.items()}
