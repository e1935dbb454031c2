from enum import StrEnum


class Custody(StrEnum):
    """How a banner comes to be with whoever has it, which decides what it may do."""

    KEPT = "kept"
    LENT = "lent"
    MINDED = "minded"

    @property
    def may_attack(self) -> bool:
        return self is not Custody.MINDED
