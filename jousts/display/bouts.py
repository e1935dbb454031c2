"""A bout as the whole hall may see it, so never with a sealed claim or manoeuvre."""

from dataclasses import dataclass
from functools import cached_property

from campaign.services.cast import Cast
from jousts.display.riders import RiderDisplay
from jousts.models import Bout, Joust
from jousts.rules.bout import Format, State
from jousts.rules.cups import Cups
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.working import Working, workings
from jousts.services.cup_state import cups_of, finished_passes
from jousts.services.riders import Jouster, names, of_bout
from jousts.services.tilt_state import tilt_of


@dataclass(frozen=True)
class PassDisplay:
    number: int
    winner: Jouster | None
    # Each rider with their claim and how many showed, where the cups were lifted.
    lifted: list[tuple[Jouster, int, int, int]]


@dataclass(frozen=True, kw_only=True)
class BoutDisplay:
    pk: int
    round: int
    format: Format
    state: State
    is_staked: bool
    riders: Pair[RiderDisplay]
    # Only while the bout is open.
    cups: Cups | None
    tilt: Tilt | None
    last_pass: PassDisplay | None
    # The victor, or the rider who demurred.
    decided_by: Jouster | None
    venue: str
    table: str
    words: str
    has_duel: bool

    @classmethod
    def of(cls, bout: Bout, cast: Cast, joust: Joust | None) -> "BoutDisplay":
        jousters = of_bout(bout, cast)
        cups = cups_of(bout) if bout.state is State.OPEN else None
        tilt = tilt_of(bout, names(jousters))
        return cls(
            pk=bout.pk,
            round=bout.round.number,
            format=Format(bout.format),
            state=bout.state,
            is_staked=bout.staked is not None,
            riders=pair(lambda side: RiderDisplay.of(bout, side, jousters[side], cast, cups, tilt)),
            cups=cups,
            tilt=tilt,
            last_pass=_last_pass(bout, jousters),
            decided_by=_decided_by(bout, jousters),
            venue=joust.notice.venue.name if joust else "",
            table=joust.notice.table if joust else "",
            words=bout.words,
            has_duel=hasattr(bout, "duel"),
        )

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def is_tilting(self) -> bool:
        return self.is_open and self.tilt is not None

    @property
    def has_npc(self) -> bool:
        return any(rider.player_id is None for rider in self.riders)

    @property
    def passes_ridden(self) -> int:
        return self.last_pass.number if self.last_pass else len(self.workings)

    @cached_property
    def workings(self) -> list[Working]:
        """Of a tilt's passes, the latest first."""
        return workings(self.tilt)[::-1] if self.tilt else []


def _last_pass(bout: Bout, jousters: Pair[Jouster]) -> PassDisplay | None:
    passes = finished_passes(bout)
    if not passes:
        return None
    last, lifted = passes[-1], []
    if last.claims and last.showing:
        for side in Side:
            claim = last.claims[side]
            lifted.append((jousters[side], claim.count, claim.face, last.showing[side]))
    winner = None if last.winner is None else jousters[last.winner]
    return PassDisplay(last.number, winner, lifted)


def _decided_by(bout: Bout, jousters: Pair[Jouster]) -> Jouster | None:
    result = bout.result
    return jousters[result.side] if result and result.side is not None else None
