"""Who is otherwise occupied this round. The campaign knows the reason, and nothing of jousts."""

from campaign.models import Occupation, Region
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.refusal import Objection
from campaign.services.actions import Entry
from campaign.services.battlefield.field import Field
from campaign.services.roll import Seat


def occupy(entry: Entry, field: Field, seat: Seat, doing: str, venue: Region) -> None:
    if seat.pk not in field.occupied:
        entry.hear(*seat.if_held("be at a joust"))
        _hear_from_battles(entry, field, seat)
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk, doing=doing, venue=venue)
    entry.changes(seat)


def free(entry: Entry, field: Field, seat: Seat) -> None:
    """Their uncommitted banners come home by themselves: see Field._loans."""
    for banner in field.banners_of[seat.pk]:
        if banner.owner != seat or banner.custody is Custody.KEPT:
            continue
        entry.changes(banner.banner, banner.carrier)
        if banner.fight and banner.custody is Custody.LENT:
            entry.guard_secret()
            entry.reads(banner.fight.battle)
            entry.hear(
                Objection(
                    f"{seat} lent the {banner}, which is committed to {banner.fight}, "
                    "so must stay at the joust.",
                    clause="B5",
                    about=banner.banner.subject,
                )
            )
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk)
    entry.changes(seat)


def _hear_from_battles(entry: Entry, field: Field, seat: Seat) -> None:
    """Whatever the order of entry: what a jouster may not do, they must not have done."""
    for fight, part in field.parts[seat.pk]:
        if part.army is Army.ATTACK:
            clause = "B2"
            sentence = f"{seat} is in the attack on {fight.order.region}, so cannot be a jouster"
            sentence += " until Control takes them off it." if fight.is_open else " this round."
        elif part.bonus.points and not fight.is_open:
            clause = "B8"
            sentence = f"{seat} gave the Banner Lord bonus in {fight}, so cannot be a jouster."
        else:
            continue
        entry.reads(fight.battle)
        entry.hear(Objection(sentence, clause=clause, about=f"{seat.pk}:{fight.battle.pk}"))
