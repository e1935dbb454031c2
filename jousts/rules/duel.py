"""How a duel came out, and what that moves (W7)."""

from dataclasses import dataclass, field
from enum import StrEnum

from campaign.rules.results import Movement
from campaign.rules.tokens import Tokens
from jousts.rules.sides import Pair, Side

# A duel's first side is whoever called it.
CALLER, CALLED = Side


class DuelState(StrEnum):
    FOUGHT = "fought"
    REFUSED = "refused"
    DROPPED = "dropped"


@dataclass(frozen=True)
class DuelReport:
    state: DuelState
    # Whoever called a duel that is refused counts as its winner.
    winner: Side = CALLER
    # The renown goes to the winner, and the infamy to the loser.
    tokens: Tokens = field(default_factory=Tokens)
    # Otherwise the renown comes from the bank.
    loser_pays: bool = False

    @property
    def is_fought(self) -> bool:
        return self.state is DuelState.FOUGHT

    def movements(self, purses: Pair[int], bank: int) -> list[Movement]:
        if self.state is DuelState.DROPPED:
            return []
        won, lost = purses[self.winner], purses[self.winner.other]
        return [
            Movement(lost if self.loser_pays else bank, won, Tokens(self.tokens.renown)),
            Movement(bank, lost, Tokens(infamy=self.tokens.infamy)),
        ]

    def told(self, names: Pair[object]) -> str:
        """With no full stop."""
        won, lost = names[self.winner], names[self.winner.other]
        match self.state:
            case DuelState.FOUGHT:
                return f"{won} won a duel with {lost}"
            case DuelState.REFUSED:
                return f"{lost} refused a duel with {won}"
            case DuelState.DROPPED:
                return f"The duel between {names[CALLER]} and {names[CALLED]} was dropped"
