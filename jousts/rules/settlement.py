from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.tokens import Tokens
from jousts.rules.sides import Pair, Side


class StakedInfamy(StrEnum):
    BANK = "bank"
    LOSER = "loser"
    VICTOR = "victor"
    RETURNED = "returned"


@dataclass(frozen=True)
class Payment:
    """Part of a stake: who put it up, and who it ends with. None is the bank."""

    staker: Side | None
    receiver: Side | None
    tokens: Tokens


def own_part(stake: Tokens, ruling: StakedInfamy) -> Tokens:
    """What a rider must hold to make this stake. The bank puts up the rest (W5)."""
    return Tokens(renown=stake.renown) if ruling is StakedInfamy.BANK else stake


def settle(stakes: Pair[Tokens], victor: Side | None, ruling: StakedInfamy) -> Iterator[Payment]:
    """With no victor, the stakes go back."""
    for staker in Side:
        stake = own_part(stakes[staker], ruling)
        shares = dict.fromkeys(Side, Tokens())
        if victor is None:
            shares[staker] = stake
        else:
            takes_infamy = {StakedInfamy.LOSER: victor.other, StakedInfamy.VICTOR: victor}
            shares[victor] += Tokens(renown=stake.renown)
            shares[takes_infamy.get(ruling, staker)] += Tokens(infamy=stake.infamy)
        yield from (Payment(staker, side, share) for side, share in shares.items() if share)
        if from_the_bank := stakes[staker] - stake:
            has_lost = victor is staker.other
            yield Payment(None, staker if has_lost else None, from_the_bank)


def gain(side: Side, stakes: Pair[Tokens], victor: Side, ruling: StakedInfamy) -> Tokens:
    """What a rider who rides for themself ends better or worse off by."""
    received = (paid.tokens for paid in settle(stakes, victor, ruling) if paid.receiver is side)
    return sum(received, -own_part(stakes[side], ruling))


def winnings(victor: Side, stakes: Pair[Tokens], ruling: StakedInfamy) -> Tokens:
    """What the victor takes of the other's stake. It goes to whom they rode for (W9)."""
    taken = (
        paid.tokens
        for paid in settle(stakes, victor, ruling)
        if paid.staker is victor.other and paid.receiver is victor
    )
    return sum(taken, Tokens())
