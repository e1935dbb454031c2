from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from jousts.rules.sides import Pair, Side


class Answer(Enum):
    ACCEPT = auto()
    COUNTER = auto()


@dataclass(frozen=True)
class Wager:
    """The challenger's last offer, and any counter to it."""

    challenge: Tokens
    counter: Tokens | None = None

    @classmethod
    def after(cls, offers: Iterable[tuple[int, Tokens]]) -> "Wager":
        """Each offer comes with the side that made it. A raise cancels the counter."""
        wager = cls(Tokens())
        for side, tokens in offers:
            wager = cls(wager.challenge, tokens) if side == Side.CHALLENGED else cls(tokens)
        return wager

    @property
    def stakes(self) -> Pair[Tokens]:
        """If the rider whose turn it is says yes."""
        return self.challenge, self.counter or self.challenge

    @property
    def turn(self) -> Side:
        return Side.CHALLENGED if self.counter is None else Side.CHALLENGER


def challenge(offer: Tokens) -> None:
    if offer.infamy:
        raise Refusal("A challenge is made with renown, never infamy.", clause="W2", field="infamy")
    if offer.renown < 1:
        raise Refusal("A challenge is at least 1 renown.", clause="W2", field="renown")


def answer(challenge: Tokens, offer: Tokens) -> Answer:
    """Infamy can only make up what the renown falls short by."""
    if offer.losses:
        raise Refusal("A stake cannot be less than nothing.", clause="W3", field="renown")
    if offer.renown >= challenge.renown and offer.infamy:
        raise Refusal(
            "That renown already matches the challenge, so no infamy is needed.",
            clause="W3",
            field="infamy",
        )
    if (short := challenge.renown - offer.count) > 0:
        raise Refusal(
            f"That is {short} short. Add renown or infamy, or demur.", clause="W3", field="renown"
        )
    return Answer.COUNTER if offer.infamy else Answer.ACCEPT


def raise_to(last: Tokens, offer: Tokens) -> None:
    challenge(offer)
    if offer.renown <= last.renown:
        raise Refusal(
            f"A raise is more than the last offer of {last}.", clause="W4", field="renown"
        )


def on_terms(tokens: Pair[Tokens], land: Pair[bool], words: str) -> None:
    """With no written terms it is land against land, or land against tokens."""
    if words:
        return
    if not any(land):
        raise Refusal("Stake a region, or write down the terms.", clause="W8", field="words")
    for side in Side:
        if land[side] == bool(tokens[side]):
            raise Refusal(
                "Each rider stakes either a region or tokens. For anything else, write the terms.",
                clause="W8",
                field=f"region_{side}",
            )
