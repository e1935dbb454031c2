from dataclasses import dataclass

from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted

FACES = range(1, 7)


@dataclass(frozen=True)
class Roll:
    """Every face rolled, or else only what the kept dice came to, before any modifier."""

    faces: tuple[int, ...] = ()
    kept_sum: int | None = None

    def __str__(self) -> str:
        """As it would be typed."""
        return " ".join(map(str, self.faces)) or f"={self.kept_sum}"


@dataclass(frozen=True)
class Pool:
    """Roll so many dice, and keep the highest few (T2)."""

    rolled: int
    kept: int

    @property
    def sums(self) -> range:
        return range(self.kept * FACES[0], self.kept * FACES[-1] + 1)

    def check(self, roll: Roll) -> None:
        if roll.kept_sum is not None:
            if roll.faces:
                raise self.refusal("That is both the faces and a sum.")
            if roll.kept_sum not in self.sums:
                raise self.refusal(
                    f"{self._kept_dice.capitalize()} cannot come to {roll.kept_sum}."
                )
            return
        for face in roll.faces:
            if face not in FACES:
                raise self.refusal(f"A die cannot show {face}.")
        if len(roll.faces) != self.rolled:
            raise self.refusal(f"That is {counted(len(roll.faces), 'die', 'dice')}.")

    def refusal(self, fault: str) -> Refusal:
        """What was wrong with a roll, and then what was expected."""
        expected = "Give the face of 1 die, from 1 to 6."
        if self.rolled > 1:
            expected = (
                f"Give the faces of {self.rolled} dice, or the sum of {self._kept_dice}, "
                f"from {self.sums[0]} to {self.sums[-1]}."
            )
        return Refusal(f"{fault} {expected}", clause="T2", field="roll")

    @property
    def _kept_dice(self) -> str:
        which = "the" if self.kept == self.rolled else "the highest"
        return f"{which} die" if self.kept == 1 else f"{which} {self.kept} dice"

    def __str__(self) -> str:
        dice = counted(self.rolled, "die", "dice")
        return dice if self.kept == self.rolled else f"{dice}, keep {self.kept}"
