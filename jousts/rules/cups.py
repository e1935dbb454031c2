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

    def for_stakes(self, stakes: Pair[Tokens]) -> int:
        wagered = stakes if self is CupDice.POT else stakes[:1]
        return min(sum(stake.count for stake in wagered), MAX_DICE)


class Scoring(StrEnum):
    MATCHED = "matched"
    ALL_OR_NOTHING = "all_or_nothing"

    def score(self, claimed: int, showing: int) -> int:
        if showing >= claimed:
            return claimed
        return showing if self is Scoring.MATCHED else 0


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

    @property
    def victor(self) -> Side | None:
        return next((side for side in Side if self.dice[side] == 0), None)

    def check_claim(self, side: Side, claim: Claim) -> None:
        if not 1 <= claim.count <= self.dice[side]:
            raise Refusal(
                f"{self._holds(side)}, so the count is from 1 to {self.dice[side]}.",
                clause="K2",
                field="count",
            )
        if not 1 <= claim.face <= FACES:
            raise Refusal(f"A face is from 1 to {FACES}.", clause="K2", field="face")

    def judge(self, claims: Pair[Claim], showing: Pair[int], scoring: Scoring) -> Side | None:
        for side in Side:
            if not 0 <= showing[side] <= self.dice[side]:
                raise Refusal(
                    f"{self._holds(side)}, so it cannot show {showing[side]}.",
                    clause="K5",
                    field=f"showing_{side}",
                )
        return higher(pair(lambda side: scoring.score(claims[side].count, showing[side])))

    def after(self, winner: Side | None) -> "Cups":
        if winner is None:
            return replace(self, number=self.number + 1)
        dice = pair(lambda side: self.dice[side] - (side is winner))
        return Cups(dice, first=winner.other, number=self.number + 1)

    def refilled(self, dice: Pair[int]) -> "Cups":
        for side in Side:
            check_dice(dice[side], field=f"dice_{side}")
        return replace(self, dice=dice)

    def _holds(self, side: Side) -> str:
        return f"That cup holds {counted(self.dice[side], 'die', 'dice')}"
