"""What each rider puts up, whose purse it comes from, and where it ends."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.models import Alliance, House, Region
from campaign.rules.refusal import Refusal
from campaign.rules.results import Movement, net
from campaign.rules.tokens import Tokens
from campaign.services.cast import Seat
from jousts.models import Bout, Npc, Stake
from jousts.rules.backing import Backing
from jousts.rules.settlement import StakedInfamy, settle
from jousts.rules.sides import Pair, Side, pair
from jousts.services.riders import Jouster


@dataclass(frozen=True)
class Pledge:
    """One rider's side of a bout that is not wagered step by step."""

    tokens: Tokens
    region: Region | None = None
    backing: Backing = Backing.SELF

    def __str__(self) -> str:
        return " and ".join(str(part) for part in (self.region, self.tokens) if part) or "nothing"


@dataclass(frozen=True)
class Backers:
    payer: Jouster | House | Alliance
    rides_for: Jouster | House | Alliance

    @classmethod
    def of(cls, rider: Jouster, backing: Backing) -> "Backers":
        if isinstance(rider, Npc):
            if backing is not Backing.SELF:
                raise Refusal(
                    f"{rider} is an NPC, and has no House or alliance to ride for.", clause="T1"
                )
            return cls(rider, rider)
        bodies = {"self": rider, "house": rider.house, "alliance": rider.alliance}
        body = bodies[backing.body]
        if not isinstance(body, Seat | House | Alliance):
            raise Refusal(f"{rider} is in no alliance to ride for.", clause="W9")
        return cls(body if backing.body_pays else rider, body)

    def stake(self, side: Side, tokens: Tokens) -> Stake:
        """Not yet saved."""
        return Stake(
            side=side,
            purse_id=self.payer.purse_id,
            winnings_to_id=self.rides_for.purse_id,
            renown=tokens.renown,
            infamy=tokens.infamy,
        )


def movements(bout: Bout, stakes: Pair[Stake], victor: Side | None) -> Iterator[Movement]:
    """From purse to purse. A victor's stake goes back, and winnings to whom they rode for."""
    tokens = pair(lambda side: stakes[side].tokens)
    for paid in settle(tokens, victor, StakedInfamy(bout.staked_infamy)):
        is_won = paid.receiver is victor and paid.staker is not victor
        ends = stakes[paid.receiver]
        yield Movement(
            stakes[paid.staker].purse_id,
            ends.winnings_to_id if is_won else ends.purse_id,
            paid.tokens,
        )


def payouts(bout: Bout, stakes: Pair[Stake], victor: Side | None) -> dict[int, Tokens]:
    """What this ending leaves each purse better or worse off by."""
    return defaultdict(Tokens, net(list(movements(bout, stakes, victor))))
