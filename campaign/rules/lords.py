from collections.abc import Iterator
from dataclasses import dataclass

from campaign.rules.refusal import Objection


def if_held(who: object, subject: str, held: str, verb: str) -> list[Objection]:
    sentence = f"{who} is held ({held}), so cannot {verb} until released."
    return [Objection(sentence, clause="C4", about=subject)] if held else []


@dataclass(frozen=True)
class Lord:
    """A player, as far as the rules of banners and battles care."""

    name: str
    subject: str
    held: str = ""
    # Such as "jousting at Millford".
    occupied: str = ""
    # In an attack that is still open, which an overruling may have allowed.
    is_attacking: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def barred(self) -> str:
        return " and ".join(filter(None, [self.held and f"held ({self.held})", self.occupied]))

    @property
    def may_attack(self) -> bool:
        return not any(self.against_attacking())

    def if_held(self, verb: str) -> list[Objection]:
        return if_held(self, self.subject, self.held, verb)

    def against_attacking(self) -> Iterator[Objection]:
        """Against joining an attack that they are not yet in."""
        if self.occupied:
            yield Objection(
                f"{self} is {self.occupied}, so cannot attack this round. "
                "Their banners can be lent to an ally.",
                clause="B2",
                about=self.subject,
            )
        yield from self.if_held("attack")
