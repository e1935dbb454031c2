"""Who could be put on a side of a battle, and with what."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import House
from campaign.rules.banners import may_commit
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Fight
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


def reserves(battlefield: Battlefield, fight: Fight, army: Army) -> list[Recruit]:
    """All who could still add something to that side: its own fighters first, then its House."""
    fighters, house = fight.fighters, _house_of(fight, army)
    seats = sorted(
        _not_against(battlefield, fight, army),
        key=lambda seat: (seat.pk not in fighters, seat.house != house),
    )
    found = recruits(battlefield, seats, army)
    return [one for one in found if one.banners or one.seat.pk not in fighters]


def likely_reserves(battlefield: Battlefield, fight: Fight, army: Army) -> list[Recruit]:
    """Each is one tap away: its fighters with banners still in hand.

    For the defence, so are the holder's House and whoever has the region's own banner.
    """
    house, ids = None, set(fight.fighters)
    seats = _not_against(battlefield, fight, army)
    if army is Army.DEFENCE:
        # Otherwise "All of these" could put a supporter of the attack on the wrong side.
        supporters = [one.seat for one in expected(battlefield, fight)]
        seats = [seat for seat in seats if seat not in supporters]
        house = _house_of(fight, army)
        if banner := battlefield.banner_of(fight.order.region):
            ids.add(banner.carrier.pk)
    near = [seat for seat in seats if seat.pk in ids or seat.house == house]
    near.sort(key=lambda seat: seat.pk not in fight.fighters)
    return [one for one in recruits(battlefield, near, army) if one.usable]


def expected(battlefield: Battlefield, fight: Fight) -> list[Recruit]:
    """The supporters whom the order names, and who have yet to join (B1)."""
    named = [battlefield.cast.seats[row.player_id] for row in fight.battle.expectations.all()]
    to_come = [seat for seat in named if seat.pk not in fight.fighters and not seat.retired]
    return recruits(battlefield, to_come, Army.ATTACK)


def _not_against(battlefield: Battlefield, fight: Fight, army: Army) -> list[Seat]:
    foes = {pk for pk, fighter in fight.fighters.items() if fighter.army is not army}
    return [seat for seat in battlefield.cast.playing if seat.pk not in foes]


def _house_of(fight: Fight, army: Army) -> House | None:
    if army is Army.ATTACK:
        return fight.order.house
    return next((one.seat.house for one in fight.fighters.values() if one.is_holder), None)
