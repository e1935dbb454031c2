"""One side of a bout, as the whole hall may see it."""

from dataclasses import dataclass

from campaign.models import Alliance, House
from campaign.services.cast import Cast
from jousts.models import Bout
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, State
from jousts.rules.cups import Cups
from jousts.rules.sides import Side
from jousts.rules.tilt.run import Run
from jousts.rules.tilt.tilt import Tilt
from jousts.services import land
from jousts.services.cup_state import counted_by_riders, sealed
from jousts.services.riders import Jouster, player_id
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import sealed_manoeuvre


@dataclass(frozen=True, kw_only=True)
class RiderDisplay:
    side: Side
    seat: Jouster
    # Until the stakes are agreed, their last offer.
    stake: Pledge | None
    rides_for: str
    backing: Backing
    land_dropped_out: bool
    dice: int | None
    dice_removed: int
    run: Run | None
    has_sealed: bool
    has_counted: bool
    is_victor: bool
    is_unhorsed: bool

    @classmethod
    def of(
        cls, bout: Bout, side: Side, seat: Jouster, cast: Cast, cups: Cups | None, tilt: Tilt | None
    ) -> "RiderDisplay":
        is_open, staked = bout.state is State.OPEN, bout.staked
        has_dropped_out = is_open and staked and land.has_dropped_out(cast, bout, staked[side])
        return cls(
            side=side,
            seat=seat,
            stake=_stake(bout, side),
            rides_for=_rides_for(bout, side, seat, cast),
            backing=bout.backing[side],
            land_dropped_out=bool(has_dropped_out),
            dice=cups.dice[side] if cups else None,
            dice_removed=cups.removed[side] if cups else 0,
            run=tilt.current.runs[side] if tilt else None,
            has_sealed=is_open and _has_sealed(bout, side, cups),
            has_counted=cups is not None and counted_by_riders(bout, cups.number)[side] is not None,
            is_victor=bout.victor is side,
            is_unhorsed=bout.victor is side.other and _fell(bout, side, tilt),
        )

    @property
    def player_id(self) -> int | None:
        return player_id(self.seat)


def _fell(bout: Bout, loser: Side, tilt: Tilt | None) -> bool:
    match Format(bout.format):
        case Format.CUPS:
            return True
        case Format.TILT:
            # A tilt can be lost from the saddle, and one from paper has no passes to tell.
            return tilt is not None and tilt.current.runs[loser].is_unhorsed


def _stake(bout: Bout, side: Side) -> Pledge | None:
    if staked := bout.staked:
        return Pledge(staked[side].tokens, staked[side].region)
    wager = bout.wager
    if side is Side.CHALLENGER:
        return Pledge(wager.challenge)
    return Pledge(wager.counter) if wager.counter else None


def _rides_for(bout: Bout, side: Side, rider: Jouster, cast: Cast) -> str:
    """Empty for a rider who rides for themself."""
    if staked := bout.staked:
        if staked[side].winnings_to_id == rider.purse_id:
            return ""
        bodies: list[House | Alliance] = [*cast.houses.values(), *cast.alliances.values()]
        return next((b.name for b in bodies if b.purse_id == staked[side].winnings_to_id), "")
    body = {"house": rider.house, "alliance": rider.alliance}.get(bout.backing[side].body)
    return str(body or "")


def _has_sealed(bout: Bout, side: Side, cups: Cups | None) -> bool:
    """A claim or a manoeuvre that is still to be revealed."""
    if cups:
        return sealed(bout, cups.number)[side] is not None
    chosen = sealed_manoeuvre(bout)
    return chosen is not None and chosen.side is side
