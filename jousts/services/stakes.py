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
from jousts.rules.settlement import own_part, settle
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

    @property
    def body(self) -> str:
        """The name of the House or alliance that is ridden for, if one is."""
        return self.rides_for.name if isinstance(self.rides_for, House | Alliance) else ""

    def stake(self, side: Side, tokens: Tokens) -> Stake:
        """Not yet saved."""
        return Stake(
            side=side,
            purse_id=self.payer.purse_id,
            winnings_to_id=self.rides_for.purse_id,
            renown=tokens.renown,
            infamy=tokens.infamy,
        )


def bodies_to_ride_for(seat: Seat) -> tuple[tuple[Backing, str], ...]:
    """What a rider's phone offers besides riding for themself, each with its name."""
    bodies = {Backing.HOUSE: seat.house, Backing.ALLIANCE: seat.alliance}
    return tuple((backing, body.name) for backing, body in bodies.items() if body)


def sources(bout: Bout, stake: Stake, bank: int) -> list[tuple[int, Tokens]]:
    """Each purse that a stake comes out of, with its share."""
    own = own_part(stake.tokens, bout.infamy_rule)
    return [(stake.purse_id, own), (bank, stake.tokens - own)]


def movements(
    bout: Bout, stakes: Pair[Stake], victor: Side | None, bank: int
) -> Iterator[Movement]:
    """From purse to purse. A victor's stake goes back, and winnings to whom they rode for."""
    tokens = pair(lambda side: stakes[side].tokens)
    for paid in settle(tokens, victor, bout.infamy_rule):
        source = bank if paid.staker is None else stakes[paid.staker].purse_id
        if paid.receiver is None:
            target = bank
        elif paid.receiver is victor and paid.staker is not victor:
            target = stakes[paid.receiver].winnings_to_id
        else:
            target = stakes[paid.receiver].purse_id
        yield Movement(source, target, paid.tokens)


def payouts(bout: Bout, stakes: Pair[Stake], victor: Side | None, bank: int) -> dict[int, Tokens]:
    """What this ending leaves each purse better or worse off by."""
    return defaultdict(Tokens, net(list(movements(bout, stakes, victor, bank))))
