"""What every result has in common, whatever it is the result of (R1)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from campaign.rules.tokens import Tokens

# The state of a result that should never have been recorded. It pays nothing and gives no land.
VOID = "void"
WON = "won"


class Cause(StrEnum):
    """Why tokens or land changed hands. The values are stored, so they never change."""

    BOUT = "bout"
    BATTLE = "battle"
    DUEL = "duel"
    WALKOVER = "walkover"
    PRIZE = "prize"
    AWARD = "award"
    GIFT = "gift"
    HAND_OVER = "hand_over"
    # Opening tokens and first holders, whether they were typed or imported.
    SETUP = "setup"

    @property
    def can_be_put_right(self) -> bool:
        """A prize follows its final, and set-up is edited."""
        return self not in (Cause.PRIZE, Cause.SETUP)


class When(NamedTuple):
    """A result's place in the order of play. An earlier one compares as less."""

    # Round 0 is before play.
    round_number: int
    place: int


class Movement(NamedTuple):
    """From one purse to another, by their ids."""

    source: int
    target: int
    tokens: Tokens


@dataclass(frozen=True)
class Reckoning:
    """What a result comes to. It says nothing of whatever was recorded before it."""

    # For the statements of the purses that it touches.
    sentence: str
    state: str = ""
    # The victor, or the rider who demurred.
    side: int | None = None
    movements: Sequence[Movement] = ()
    # The tokens were staked, so they leave each source's escrow and not its purse.
    from_escrow: bool = False
    # Who holds each of these regions from then on. All are ids.
    titles: Mapping[int, int | None] = field(default_factory=dict)
    # Otherwise a region's banner follows it when the round ends (B10).
    moves_banners: bool = False
    # Control's reason for an award or a hand-over, or a giver's words.
    words: str = ""

    @property
    def payouts(self) -> dict[int, Tokens]:
        return net(self.movements)


def net(movements: Sequence[Movement]) -> dict[int, Tokens]:
    """What each purse ends better or worse off by. Those that end level are left out."""
    changes: dict[int, Tokens] = defaultdict(Tokens)
    for source, target, tokens in movements:
        changes[source] -= tokens
        changes[target] += tokens
    return {purse: change for purse, change in changes.items() if change}


def difference(due: Mapping[int, Tokens], paid: Mapping[int, Tokens]) -> dict[int, Tokens]:
    """What must still move, for each purse."""
    owed = {pk: due.get(pk, Tokens()) - paid.get(pk, Tokens()) for pk in {**due, **paid}}
    return {purse: change for purse, change in owed.items() if change}
