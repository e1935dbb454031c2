"""A bout as the whole hall may see it. A card never holds a sealed claim."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.rules.tokens import Tokens
from campaign.services.roll import Seat
from jousts.models import Bout, Joust
from jousts.rules.bout import State
from jousts.rules.cups import Cups
from jousts.rules.sides import Pair, Side, pair
from jousts.services.cup_state import FinishedPass, cups_of, finished_passes, sealed


@dataclass(frozen=True)
class Corner:
    side: Side
    seat: Seat
    stake: Tokens | None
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

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @classmethod
    def of(cls, bout: Bout, seats: Mapping[int, Seat], joust: Joust | None) -> "Card":
        riders = pair(lambda side: seats[bout.player_ids[side]])
        staked, wager, cups = bout.staked, bout.wager, cups_of(bout)
        stakes = pair(lambda s: staked[s].tokens) if staked else (wager.challenge, wager.counter)
        at_cups = cups if bout.state is State.OPEN else None
        claims = sealed(bout, at_cups.number) if at_cups else (None, None)
        corners = pair(
            lambda side: Corner(
                side,
                riders[side],
                stakes[side],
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
        )


def _shown(finished: FinishedPass, riders: Pair[Seat]) -> PassShown:
    claims, showing = finished.claims, finished.showing
    lifted = []
    if claims and showing:
        lifted = [(riders[s], claims[s].count, claims[s].face, showing[s]) for s in Side]
    winner = None if finished.winner is None else riders[finished.winner]
    return PassShown(finished.number, winner, lifted)
