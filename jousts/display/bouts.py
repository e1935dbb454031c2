"""A bout as the whole hall may see it. A card never holds a sealed claim or manoeuvre."""

from dataclasses import dataclass
from functools import cached_property

from campaign.models import Alliance, House
from campaign.services.roll import Roll
from jousts.models import Bout, Joust
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, State
from jousts.rules.cups import Cups
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.run import Run
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.working import Working, workings
from jousts.services import land
from jousts.services.cup_state import FinishedPass, cups_of, finished_passes, sealed
from jousts.services.riders import Jouster, names, of_bout, player_id
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import sealed_manoeuvre, tilt_of


@dataclass(frozen=True)
class Corner:
    side: Side
    seat: Jouster
    stake: Pledge | None
    rides_for: str
    backing: Backing
    land_dropped_out: bool
    dice: int | None
    run: Run | None
    has_sealed: bool
    is_victor: bool
    is_unhorsed: bool

    @property
    def player_id(self) -> int | None:
        return player_id(self.seat)


@dataclass(frozen=True)
class PassShown:
    number: int
    winner: Jouster | None
    # Each rider with their claim and how many showed, where the cups were lifted.
    lifted: list[tuple[Jouster, int, int, int]]


@dataclass(frozen=True)
class Card:
    pk: int
    round: int
    format: Format
    state: State
    is_staked: bool
    corners: Pair[Corner]
    cups: Cups | None
    tilt: Tilt | None
    last_pass: PassShown | None
    # The victor, or the rider who demurred.
    decided_by: Jouster | None
    venue: str
    table: str
    words: str
    has_duel: bool

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def is_tilting(self) -> bool:
        return self.is_open and self.tilt is not None

    @property
    def has_npc(self) -> bool:
        return any(corner.player_id is None for corner in self.corners)

    @property
    def passes_ridden(self) -> int:
        return self.last_pass.number if self.last_pass else len(self.workings)

    @cached_property
    def workings(self) -> list[Working]:
        """Of a tilt's passes, the latest first."""
        return workings(self.tilt)[::-1] if self.tilt else []

    @classmethod
    def of(cls, bout: Bout, roll: Roll, joust: Joust | None) -> "Card":
        riders = of_bout(bout, roll)
        tilt = tilt_of(bout, names(riders))
        staked, wager, cups = bout.staked, bout.wager, cups_of(bout)
        stakes: Pair[Pledge | None] = (
            Pledge(wager.challenge),
            Pledge(wager.counter) if wager.counter else None,
        )
        if staked:
            stakes = pair(lambda side: Pledge(staked[side].tokens, staked[side].region))
        at_cups = cups if bout.state is State.OPEN else None
        sealers = _sealers(bout, cups)
        corners = pair(
            lambda side: Corner(
                side,
                riders[side],
                stakes[side],
                _rides_for(bout, side, riders[side], roll),
                bout.backing[side],
                bool(staked and bout.state is State.OPEN and land.has_dropped_out(staked[side])),
                at_cups.dice[side] if at_cups else None,
                tilt.current.runs[side] if tilt else None,
                has_sealed=side in sealers,
                is_victor=bout.victor is side,
                is_unhorsed=bout.victor is side.other,
            )
        )
        passes, result = finished_passes(bout), bout.result
        notice = joust.notice if joust else None
        return cls(
            bout.pk,
            bout.round.number,
            Format(bout.format),
            bout.state,
            staked is not None,
            corners,
            at_cups,
            tilt,
            _shown(passes[-1], riders) if passes else None,
            riders[result.side] if result and result.side is not None else None,
            notice.venue.name if notice else "",
            notice.table if notice else "",
            bout.words,
            hasattr(bout, "duel"),
        )


def _sealers(bout: Bout, cups: Cups | None) -> list[Side]:
    """Who has sealed a claim or a manoeuvre that is still to be revealed."""
    if bout.state is not State.OPEN:
        return []
    if cups:
        return [side for side, claim in zip(Side, sealed(bout, cups.number), strict=True) if claim]
    return [chosen.side] if (chosen := sealed_manoeuvre(bout)) else []


def _rides_for(bout: Bout, side: Side, rider: Jouster, roll: Roll) -> str:
    """Empty for a rider who rides for themself."""
    if staked := bout.staked:
        if staked[side].winnings_to_id == rider.purse_id:
            return ""
        bodies: list[House | Alliance] = [*roll.houses.values(), *roll.alliances.values()]
        return next((b.name for b in bodies if b.purse_id == staked[side].winnings_to_id), "")
    return str(
        {"house": rider.house, "alliance": rider.alliance}.get(bout.backing[side].body) or ""
    )


def _shown(finished: FinishedPass, riders: Pair[Jouster]) -> PassShown:
    claims, showing = finished.claims, finished.showing
    lifted = []
    if claims and showing:
        lifted = [(riders[s], claims[s].count, claims[s].face, showing[s]) for s in Side]
    winner = None if finished.winner is None else riders[finished.winner]
    return PassShown(finished.number, winner, lifted)
