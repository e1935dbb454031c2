"""Who could be put on a side of a battle, and with what."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.rules.banners import may_commit
from campaign.rules.battles import Army
from campaign.services.battlefield.state import Battlefield, Whereabouts
from campaign.services.cast import Seat


@dataclass(frozen=True)
class Recruit:
    seat: Seat
    why_not: str
    # All that they have in hand, and those of them that need no overruling.
    banners: list[Whereabouts]
    usable: list[Whereabouts]

    def __str__(self) -> str:
        return str(self.seat)


def recruit(battlefield: Battlefield, seat: Seat, army: Army) -> Recruit:
    lord, to_attack = battlefield.lord(seat), army is Army.ATTACK
    against = lord.against_attacking() if to_attack else lord.if_held("commit banners")
    banners = battlefield.free_banners(seat)
    usable = [b for b in banners if may_commit(b.custody, lord, to_attack=to_attack)]
    return Recruit(seat, " ".join(objection.sentence for objection in against), banners, usable)


def recruits(battlefield: Battlefield, seats: Iterable[Seat], army: Army) -> list[Recruit]:
    """Those who may fight come first. The rest can still be ticked, and overruled."""
    found = (recruit(battlefield, seat, army) for seat in seats)
    return sorted(found, key=lambda one: bool(one.why_not))
