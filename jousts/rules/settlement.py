from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.tokens import Tokens
from jousts.rules.sides import Pair, Side


class StakedInfamy(StrEnum):
    LOSER = "loser"
    VICTOR = "victor"
    RETURNED = "returned"


@dataclass(frozen=True)
class Payment:
    """Part of one rider's stake, and the rider it ends with."""

    staker: Side
    receiver: Side
    tokens: Tokens


def settle(stakes: Pair[Tokens], victor: Side | None, ruling: StakedInfamy) -> Iterator[Payment]:
    """With no victor, the stakes go back."""
    for staker in Side:
        stake = stakes[staker]
        shares = dict.fromkeys(Side, Tokens())
        if victor is None:
            shares[staker] = stake
        else:
            takes_infamy = {
                StakedInfamy.LOSER: victor.other,
                StakedInfamy.VICTOR: victor,
                StakedInfamy.RETURNED: staker,
            }[ruling]
            shares[victor] += Tokens(renown=stake.renown)
            shares[takes_infamy] += Tokens(infamy=stake.infamy)
        yield from (Payment(staker, side, share) for side, share in shares.items() if share)


def gain(side: Side, stakes: Pair[Tokens], victor: Side, ruling: StakedInfamy) -> Tokens:
    """What a rider who rides for themself ends better or worse off by."""
    received = (paid.tokens for paid in settle(stakes, victor, ruling) if paid.receiver is side)
    return sum(received, -stakes[side])
