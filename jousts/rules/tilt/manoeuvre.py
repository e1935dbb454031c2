from enum import StrEnum

from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from jousts.rules.tilt.words import named, squeezed


class Manoeuvre(StrEnum):
    """What a rider trades for one pass (T3)."""

    label: str
    fighting: int
    passive: int
    seat: int

    NONE = "none", "No manoeuvre", 0, 0, 0
    AGGRESSIVE = "aggressive", "Aggressive", +2, -2, 0
    HIGH_IN_THE_SADDLE = "high_in_the_saddle", "High in the Saddle", +2, 0, -2
    DEFENSIVE = "defensive", "Defensive", -2, +2, 0
    BRACED = "braced", "Braced", -2, 0, +2

    def __new__(
        cls, value: str, label: str = "", fighting: int = 0, passive: int = 0, seat: int = 0
    ) -> "Manoeuvre":
        member = str.__new__(cls, value)
        member._value_ = value
        member.label, member.fighting, member.passive, member.seat = label, fighting, passive, seat
        return member

    @classmethod
    def read(cls, typed: str) -> "Manoeuvre":
        if squeezed(typed) in ("", "nomanoeuvre", "nomaneuver"):
            return cls.NONE
        if manoeuvre := named(cls, typed):
            return manoeuvre
        known = listed(each.label for each in cls if each is not cls.NONE)
        raise Refusal(
            f'There is no manoeuvre called "{typed}". They are {known}, or none.',
            clause="T3",
            field="manoeuvre",
        )

    @property
    def effect(self) -> str:
        changes = {"Fighting": self.fighting, "passive": self.passive, "seat": self.seat}
        said = ", ".join(f"{what}\N{NO-BREAK SPACE}{by:+}" for what, by in changes.items() if by)
        return said.replace("-", "−")
