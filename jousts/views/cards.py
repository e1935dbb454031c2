"""A bout as the whole hall may see it. A card never holds a sealed claim."""

from dataclasses import dataclass

from campaign.models import Alliance, House
from campaign.services.roll import Roll, Seat
from jousts.models import Bout, Joust
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.cups import Cups
from jousts.rules.sides import Pair, Side, pair
from jousts.services import land
from jousts.services.cup_state import FinishedPass, cups_of, finished_passes, sealed
from jousts.services.stakes import Pledge


@dataclass(frozen=True)
class Corner:
    side: Side
    seat: Seat
    stake: Pledge | None
    rides_for: str
    backing: Backing
    land_dropped_out: bool
    dice: int | None
    has_sealed: bool
    is_victor: bool
    is_unhorsed: bool


@dataclass(frozen=True)
class PassShown:
    number: int
    winner: Seat | None
    # Each rider with their claim and how many showed, where the cups were lifted.
    lifted: list[tuple[Seat, int, int, int]]


@dataclass(frozen=True)
class Card:
    pk: int
    round: int
    state: State
    is_staked: bool
    corners: Pair[Corner]
    cups: Cups | None
    last_pass: PassShown | None
    # The victor, or the rider who demurred.
    decided_by: Seat | None
    venue: str
    table: str
    words: str
    has_duel: bool

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @classmethod
    def of(cls, bout: Bout, roll: Roll, joust: Joust | None) -> "Card":
        seats = roll.only(bout.player_ids)
        riders = pair(lambda side: seats[bout.player_ids[side]])
        staked, wager, cups = bout.staked, bout.wager, cups_of(bout)
        stakes: Pair[Pledge | None] = (
            Pledge(wager.challenge),
            Pledge(wager.counter) if wager.counter else None,
        )
        if staked:
            stakes = pair(lambda side: Pledge(staked[side].tokens, staked[side].region))
        at_cups = cups if bout.state is State.OPEN else None
        claims = sealed(bout, at_cups.number) if at_cups else (None, None)
        corners = pair(
            lambda side: Corner(
                side,
                riders[side],
                stakes[side],
                _rides_for(bout, side, riders[side], roll),
                bout.backing[side],
                bool(staked and bout.state is State.OPEN and land.has_dropped_out(staked[side])),
                at_cups.dice[side] if at_cups else None,
                has_sealed=claims[side] is not None,
                is_victor=bout.victor is side,
                is_unhorsed=bout.victor is side.other,
            )
        )
        passes, result = finished_passes(bout), bout.result
        return cls(
            bout.pk,
            bout.round.number,
            bout.state,
            staked is not None,
            corners,
            at_cups,
            _shown(passes[-1], riders) if passes else None,
            riders[result.side] if result and result.side is not None else None,
            joust.notice.venue.name if joust else "",
            joust.notice.table if joust else "",
            bout.words,
            hasattr(bout, "duel"),
        )


def _rides_for(bout: Bout, side: Side, rider: Seat, roll: Roll) -> str:
    """Empty for a rider who rides for themself."""
    if staked := bout.staked:
        bodies: list[House | Alliance] = [*roll.houses.values(), *roll.alliances.values()]
        return next((b.name for b in bodies if b.purse_id == staked[side].winnings_to_id), "")
    return str(
        {"house": rider.house, "alliance": rider.alliance}.get(bout.backing[side].body) or ""
    )


def _shown(finished: FinishedPass, riders: Pair[Seat]) -> PassShown:
    claims, showing = finished.claims, finished.showing
    lifted = []
    if claims and showing:
        lifted = [(riders[s], claims[s].count, claims[s].face, showing[s]) for s in Side]
    winner = None if finished.winner is None else riders[finished.winner]
    return PassShown(finished.number, winner, lifted)
