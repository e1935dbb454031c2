from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from campaign.rules.refusal import Refusal

Owner = TypeVar("Owner")

MAX_AT_ONCE = 10_000


@dataclass(frozen=True)
class Tokens:
    renown: int = 0
    infamy: int = 0

    @property
    def standing(self) -> int:
        return self.renown - self.infamy

    @property
    def count(self) -> int:
        return self.renown + self.infamy

    @property
    def gains(self) -> "Tokens":
        return Tokens(max(self.renown, 0), max(self.infamy, 0))

    @property
    def losses(self) -> "Tokens":
        return (-self).gains

    @property
    def in_full(self) -> str:
        """As a purse is told, where a zero matters."""
        return f"{self.renown} renown and {self.infamy} infamy".replace("-", "−")

    def covers(self, cost: "Tokens") -> bool:
        """A debt in one token does not stop the other being spent."""
        return not (cost - self.gains).gains

    def recounted(self, renown: int | None, infamy: int | None) -> "Tokens":
        """A token that was not counted stays as it is."""
        return Tokens(
            self.renown if renown is None else renown, self.infamy if infamy is None else infamy
        )

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.renown + other.renown, self.infamy + other.infamy)

    def __neg__(self) -> "Tokens":
        return Tokens(-self.renown, -self.infamy)

    def __sub__(self, other: "Tokens") -> "Tokens":
        return self + -other

    def __bool__(self) -> bool:
        return bool(self.renown or self.infamy)

    def __str__(self) -> str:
        counts = {"renown": self.renown, "infamy": self.infamy}
        return " and ".join(f"{n} {token}" for token, n in counts.items() if n) or "nothing"


def require_some(tokens: Tokens) -> None:
    if not tokens or tokens.losses:
        raise Refusal("Enter some renown, some infamy, or both.", field="renown")


def transfers(changes: Mapping[Owner, Tokens]) -> Iterator[tuple[Owner, Owner, Tokens]]:
    """The movements (from, to, how much) that bring about changes which add up to nothing."""
    due = {owner: change.gains for owner, change in changes.items() if change.gains}
    owing = {owner: change.losses for owner, change in changes.items() if change.losses}
    for payer, owed in owing.items():
        for payee, claim in due.items():
            paid = Tokens(min(owed.renown, claim.renown), min(owed.infamy, claim.infamy))
            if paid:
                yield payer, payee, paid
                owed -= paid
                due[payee] -= paid
