from collections.abc import Iterator

from campaign.rules.refusal import Objection
from campaign.rules.tokens import Tokens

MAX_WORDS_LENGTH = 80


def objections(gift: Tokens, giver: str, receiver: str, *, got_last: bool) -> Iterator[Objection]:
    """`got_last` says whether the receiver also got the giver's last gift of infamy."""
    if gift.infamy > 1:
        yield Objection("Infamy is given one token at a time.", clause="L4", about="one")
    if gift.infamy and got_last:
        yield Objection(
            f"{receiver} got the last infamy that {giver} gave. The next must go to someone else.",
            clause="L4",
            about="again",
        )
