from dataclasses import dataclass, replace
from enum import StrEnum

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import counted
from jousts.rules.sides import Pair, Side, higher, pair

FACES = 6
MAX_DICE = 100


class CupDice(StrEnum):
    POT = "pot"
    CHALLENGE = "challenge"


class Scoring(StrEnum):
    MATCHED = "matched"
    ALL_OR_NOTHING = "all_or_nothing"

    def score(self, claimed: int, showing: int) -> int:
        if showing >= claimed:
            return claimed
        return showing if self is Scoring.MATCHED else 0


class Ties(StrEnum):
    AGAIN = "again"
    BOTH = "both"

    def leave(self, dice: Pair[int]) -> Pair[int]:
        """The dice after a tie, which never takes a last one."""
        if self is Ties.AGAIN:
            return dice
        return pair(lambda side: max(dice[side] - 1, 1))


@dataclass(frozen=True)
class CupRules:
    """The rulings that a cup bout is ridden under."""

    cup_dice: CupDice = CupDice.POT
    scoring: Scoring = Scoring.MATCHED
    ties: Ties = Ties.AGAIN
    most_dice: int = MAX_DICE

    @classmethod
    def named(cls, cup_dice: str, scoring: str, ties: str, most_dice: int) -> "CupRules":
        return cls(CupDice(cup_dice), Scoring(scoring), Ties(ties), most_dice)

    def dice_for(self, stakes: Pair[Tokens]) -> int:
        wagered = stakes if self.cup_dice is CupDice.POT else stakes[:1]
        return min(sum(stake.count for stake in wagered), self.most_dice)


def check_dice(dice: int, field: str) -> None:
    if not 1 <= dice <= MAX_DICE:
        raise Refusal(f"A cup holds from 1 to {MAX_DICE} dice.", clause="K1", field=field)


@dataclass(frozen=True)
class Claim:
    count: int
    face: int

    def __str__(self) -> str:
        return f"{self.count} × {self.face}"


@dataclass(frozen=True)
class Cups:
    """A cup bout between two passes."""

    dice: Pair[int]
    first: Side = Side.CHALLENGED
    number: int = 1
    ties: Ties = Ties.AGAIN
    # The dice that each rider has won out of their cup.
    removed: Pair[int] = (0, 0)

    @property
    def victor(self) -> Side | None:
        return next((side for side in Side if self.dice[side] == 0), None)

    @property
    def leader(self) -> Side | None:
        """Whoever has fewer dice left, and so wins if the bout is called on the dice (K8)."""
        return higher(pair(lambda side: -self.dice[side]))

    def check_claim(self, side: Side, claim: Claim) -> None:
        if not 1 <= claim.count <= self.dice[side]:
            raise Refusal(
                f"{self._holds(side)}, so the count is from 1 to {self.dice[side]}.",
                clause="K2",
                field="count",
            )
        if not 1 <= claim.face <= FACES:
            raise Refusal(f"A face is from 1 to {FACES}.", clause="K2", field="face")

    def check_showing(self, side: Side, showing: int, field: str) -> None:
        if not 0 <= showing <= self.dice[side]:
            sentence = f"{self._holds(side)}, so it cannot show {showing}."
            raise Refusal(sentence, clause="K5", field=field)

    def judge(self, claims: Pair[Claim], showing: Pair[int], scoring: Scoring) -> Side | None:
        for side in Side:
            self.check_showing(side, showing[side], field=f"showing_{side}")
        return higher(pair(lambda side: scoring.score(claims[side].count, showing[side])))

    def after(self, winner: Side | None) -> "Cups":
        if winner is None:
            dice, first = self.ties.leave(self.dice), self.first
        else:
            dice, first = pair(lambda side: self.dice[side] - (side is winner)), winner.other
        removed = pair(lambda side: self.removed[side] + self.dice[side] - dice[side])
        return replace(self, dice=dice, first=first, number=self.number + 1, removed=removed)

    def refilled(self, dice: Pair[int]) -> "Cups":
        for side in Side:
            check_dice(dice[side], field=f"dice_{side}")
        return replace(self, dice=dice)

    def _holds(self, side: Side) -> str:
        return f"That cup holds {counted(self.dice[side], 'die', 'dice')}"
