"""Who is otherwise occupied this round. The campaign knows the reason, and nothing of jousts."""

from collections.abc import Iterator

from campaign.models import Occupation, Region
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.refusal import Objection
from campaign.services.actions import Entry
from campaign.services.battlefield.fights import Fight, Fighter
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat


def occupy(entry: Entry, battlefield: Battlefield, seat: Seat, doing: str, venue: Region) -> None:
    if seat.pk not in battlefield.occupied:
        entry.add_objections(*against_occupying(battlefield, seat))
        entry.reads(
            *(fight.battle for fight, part in battlefield.parts[seat.pk] if _bars(fight, part))
        )
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk, doing=doing, venue=venue)
    entry.changes(seat)


def free(entry: Entry, battlefield: Battlefield, seat: Seat) -> None:
    """Their uncommitted banners come home by themselves: see Battlefield._loans."""
    for banner in battlefield.banners_of[seat.pk]:
        if banner.owner != seat or banner.custody is Custody.KEPT:
            continue
        entry.changes(banner.banner, banner.carrier)
        if banner.fight and banner.custody is Custody.LENT:
            entry.guard_secret()
            entry.reads(banner.fight.battle)
            entry.add_objections(
                Objection(
                    f"{seat} lent the {banner}, which is committed to {banner.fight}, "
                    "so must stay at the joust.",
                    clause="B5",
                    about=banner.banner.subject,
                )
            )
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk)
    entry.changes(seat)


def against_occupying(battlefield: Battlefield, seat: Seat) -> Iterator[Objection]:
    """Whatever the order of entry: what a jouster may not do, they must not have done."""
    yield from seat.if_held("be at a joust")
    for fight, part in battlefield.parts[seat.pk]:
        if not _bars(fight, part):
            continue
        if part.army is Army.ATTACK:
            clause = "B2"
            sentence = f"{seat} is in the attack on {fight.order.region}, so cannot be a jouster"
            sentence += " until Control takes them off it." if fight.is_open else " this round."
        else:
            clause = "B8"
            sentence = f"{seat} gave the Banner Lord bonus in {fight}, so cannot be a jouster."
        yield Objection(sentence, clause=clause, about=f"{seat.pk}:{fight.battle.pk}")


def _bars(fight: Fight, part: Fighter) -> bool:
    return part.army is Army.ATTACK or bool(part.bonus.points and not fight.is_open)
