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
from jousts.services import summaries
from jousts.services.cup_state import FinishedPass, cups_of, finished_passes
from jousts.services.riders import Jouster, names, of_bout
from jousts.services.tilt_state import tilt_of


@dataclass(frozen=True)
class PassDisplay:
    number: int
    winner: Jouster | None
    # Each rider with their claim and how many showed, where the cups were lifted.
    lifted: list[tuple[Jouster, int, int, int]]


@dataclass(frozen=True)
class OutcomeDisplay:
    """A result that Control is offered. With no victor, it is a draw."""

    victor: RiderDisplay | None

    def __str__(self) -> str:
        return f"{self.victor.seat} wins" if self.victor else "A draw"

    @property
    def posted_as(self) -> str:
        return str(self.victor.side.value) if self.victor else "neither"


@dataclass(frozen=True)
class AppealDisplay:
    pk: int
    rider: Jouster
    # The pass that is disputed, if one is.
    number: int | None

    def __str__(self) -> str:
        return (
            f"{self.rider} disputes pass {self.number}"
            if self.number
            else f"{self.rider} calls Control"
        )


@dataclass(frozen=True, kw_only=True)
class BoutDisplay:
    pk: int
    number: int
    round: int
    format: Format
    state: State
    is_staked: bool
    riders: Pair[RiderDisplay]
    # Only while the bout is open.
    cups: Cups | None
    tilt: Tilt | None
    passes: list[PassDisplay]
    riders_keep_score: bool
    unconfirmed: OutcomeDisplay | None
    # Those still to be answered.
    appeals: list[AppealDisplay]
    # The victor, or the rider who demurred.
    decided_by: Jouster | None
    # None while it is open.
    result_id: int | None
    # The cups say that one rider won, and Control's word is otherwise.
    overrules_its_passes: bool
    venue: str
    table: str
    words: str
    has_duel: bool

    @classmethod
    def of(cls, bout: Bout, cast: Cast, joust: Joust | None) -> "BoutDisplay":
        jousters = of_bout(bout, cast)
        last_cups = cups_of(bout)
        cups = last_cups if bout.state is State.OPEN else None
        emptied = last_cups.victor if last_cups else None
        tilt = tilt_of(bout, names(jousters))
        riders = pair(lambda side: RiderDisplay.of(bout, side, jousters[side], cast, cups, tilt))
        reached = summaries.unconfirmed(bout)
        return cls(
            pk=bout.pk,
            number=bout.number,
            round=bout.round.number,
            format=Format(bout.format),
            state=bout.state,
            is_staked=bout.staked is not None,
            riders=riders,
            cups=cups,
            tilt=tilt,
            passes=[_pass(finished, jousters) for finished in finished_passes(bout)],
            riders_keep_score=bout.state is State.OPEN and bout.riders_keep_score,
            unconfirmed=_outcome(reached.victor, riders) if reached else None,
            appeals=[
                AppealDisplay(appeal.pk, jousters[appeal.side], appeal.number)
                for appeal in summaries.open_appeals(bout)
            ],
            decided_by=_decided_by(bout, jousters),
            result_id=bout.result.pk if bout.result else None,
            overrules_its_passes=bool(bout.result) and emptied not in (None, bout.victor),
            venue=joust.notice.venue.name if joust and not cast.campaign.is_tourney else "",
            table=joust.notice.table if joust else "",
            words=bout.words,
            has_duel=bout.has_duel,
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
    def is_between_npcs(self) -> bool:
        return all(rider.player_id is None for rider in self.riders)

    @property
    def last_pass(self) -> PassDisplay | None:
        return self.passes[-1] if self.passes else None

    @property
    def passes_ridden(self) -> int:
        return len(self.passes) or len(self.workings)

    @property
    def dispute(self) -> AppealDisplay | None:
        return next((appeal for appeal in self.appeals if appeal.number), None)

    @property
    def awaited(self) -> list[RiderDisplay]:
        """The riders whose move it is, once the stakes are agreed."""
        if self.dispute or self.unconfirmed:
            return []
        if self.cups:
            unsealed = [rider for rider in self.riders if not rider.has_sealed]
            return unsealed or [rider for rider in self.riders if not rider.has_counted]
        if not (self.is_open and self.tilt):
            return []
        if not self.tilt.current.is_revealed:
            return [rider for rider in self.riders if not rider.has_sealed]
        return [self.riders[due.side] for due in self.tilt.due[:1]]

    @property
    def on_the_dice(self) -> OutcomeDisplay | None:
        """How it would be called now (K8)."""
        if self.cups is None or self.dispute or self.unconfirmed:
            return None
        return _outcome(self.cups.leader, self.riders)

    @property
    def stage(self) -> str:
        if self.dispute:
            return f"pass {self.dispute.number} disputed"
        if self.unconfirmed:
            return "to be confirmed"
        if self.cups:
            return f"pass {self.cups.number}"
        if self.is_open and self.tilt:
            ridden = self.tilt.current
            of = ", a final pass" if ridden.is_final else f" of {ridden.regular_passes}"
            return f"pass {ridden.number}{of}"
        if self.state is State.WON:
            # The loser reads this too.
            return "over"
        return "wagering" if self.is_open else self.state

    @cached_property
    def workings(self) -> list[Working]:
        """Of a tilt's passes, the latest first."""
        return workings(self.tilt)[::-1] if self.tilt else []


def _pass(finished: FinishedPass, jousters: Pair[Jouster]) -> PassDisplay:
    lifted = []
    if finished.claims and finished.showing:
        for side in Side:
            claim = finished.claims[side]
            lifted.append((jousters[side], claim.count, claim.face, finished.showing[side]))
    winner = None if finished.winner is None else jousters[finished.winner]
    return PassDisplay(finished.number, winner, lifted)


def _outcome(victor: Side | None, riders: Pair[RiderDisplay]) -> OutcomeDisplay:
    return OutcomeDisplay(None if victor is None else riders[victor])


def _decided_by(bout: Bout, jousters: Pair[Jouster]) -> Jouster | None:
    result = bout.result
    return jousters[result.side] if result and result.side is not None else None
