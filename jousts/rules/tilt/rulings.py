from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.words import named

USUAL_PASSES = 3
MAX_PASSES = 12


class DamageRank(StrEnum):
    """Which rank is added to Strength for base damage (T6)."""

    HIGHER = "higher"
    ANIMAL_HANDLING = "animal_handling"
    FIGHTING = "fighting"

    @classmethod
    def read(cls, typed: str) -> "DamageRank":
        if rank := named(cls, typed):
            return rank
        raise Refusal(
            f'The damage rank is higher, animal_handling or fighting, not "{typed}".',
            clause="T6",
            field="damage_rank",
        )


@dataclass(frozen=True)
class Rulings:
    passes: int = USUAL_PASSES
    damage_rank: DamageRank = DamageRank.HIGHER

    def __post_init__(self) -> None:
        if not 1 <= self.passes <= MAX_PASSES:
            raise Refusal(
                f"A tilt has from 1 to {MAX_PASSES} passes, not {self.passes}.",
                clause="T9",
                field="passes",
            )
