"""At the battle table, from High Noon to the verdict."""

from collections.abc import Mapping

from campaign.models import Battle, ExtraPoints, Initiative, Part, Player, Verdict
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, ledger
from campaign.services.actions import Entry, action
from campaign.services.battlefield import orders
from campaign.services.battlefield.fights import Fight


@action(Kind.BATTLE)
def mark_present(entry: Entry, battle: Battle, player: Player, in_person: bool = True) -> None:
    battlefield, fight = orders.at_the_table(entry, battle)
    fighter = orders.fighter_in(fight, player)
    for other, part in battlefield.parts[player.pk]:
        if in_person and part.in_person and other is not fight:
            raise Refusal(
                f"{fighter.seat} is at {other}, and a lord is in person at one battle a round.",
                clause="B8",
            )
    # Being there is joining, so that it still counts if the region changes hands.
    orders.place(entry, fight, player.pk, fighter.army, joined=True, in_person=in_person)
    entry.log(f"{fighter.seat} is {'' if in_person else 'not '}at {fight} in person.")


@action(Kind.BATTLE)
def summon(entry: Entry, battle: Battle, player: Player) -> None:
    _, fight = orders.at_the_table(entry, battle)
    seat = entry.seat(player)
    if (fighter := fight.fighters.get(seat.pk)) and fighter.army is Army.ATTACK:
        raise Refusal(f"{seat} is attacking, so cannot be summoned to defend.", clause="B6")
    orders.place(entry, fight, seat.pk, Army.DEFENCE, joined=True, named_by_control=True)
    entry.log(f"{seat} is summoned to defend {fight.order.region}.")


@action(Kind.BATTLE)
def allow_bonus(entry: Entry, battle: Battle, player: Player) -> None:
    """There is nothing to this but the overruling."""
    _, fight = orders.at_the_table(entry, battle)
    fighter = orders.fighter_in(fight, player)
    if not fighter.bonus.can_overrule:
        raise Refusal(f"{fighter.seat} has no bonus that overruling would allow.", clause="B8")
    entry.add_objections(
        Objection(
            f"{fighter.seat} is {fighter.bonus.denied}, so gives no Banner Lord bonus this round.",
            clause="B8",
            about=fighter.seat.subject,
        )
    )
    orders.place(entry, fight, player.pk, fighter.army, bonus_allowed=True)
    entry.log(f"{fighter.seat} may give the Banner Lord bonus in {fight}.")


@action(Kind.BATTLE)
def give_initiative(entry: Entry, battle: Battle, army: Army | None) -> None:
    _, fight = orders.at_the_table(entry, battle)
    entry.add(Initiative, battle=battle, army=army)
    whom = "the side with fewer banners" if army is None else f"the {army.label}"
    entry.log(f"In {fight}, initiative goes to {whom}.")


@action(Kind.BATTLE)
def add_points(entry: Entry, battle: Battle, army: Army, points: int, reason: str) -> None:
    _, fight = orders.at_the_table(entry, battle)
    if not points:
        raise Refusal("Enter how many points.", clause="B9", field="points")
    entry.add(ExtraPoints, battle=battle, army=army, points=points, reason=reason)
    entry.log(f"In {fight}, {points:+} to the {army.label}: {reason}")


@action(Kind.BATTLE)
def close(
    entry: Entry,
    battle: Battle,
    victor: Army,
    renown: Mapping[Player, int],
    holder: Player | None,
) -> None:
    """The tally only advises. `holder` is whoever holds the region afterwards."""
    battlefield, fight = orders.at_the_table(entry, battle)
    region = fight.order.region
    _record(entry, fight, victor)
    details = [
        f"{one.seat} was summoned, and {'came' if one.in_person else 'did not come'}."
        for one in fight.summoned
    ]
    for seat, earned in zip(entry.seats(renown), renown.values(), strict=True):
        if earned:
            ledger.adjust(entry, seat.purse_id, Tokens(earned), f"The battle for {region}")
            details.append(f"{seat} earned {Tokens(earned)}.")
    attack, defence = (side.points for side in fight.sides)
    sentence = f"The {victor.label} won {fight}, on a tally of {attack} to {defence}."
    new = entry.seat(holder) if holder else None
    if (holder_id := new.pk if new else None) != battlefield.cast.lands[region.pk].holder_id:
        cast_changes.entitle(entry, region, holder_id)
        sentence += f" {region} is now held by {new or 'nobody'}."
    entry.changes(region)
    entry.log(sentence, details)


def _record(entry: Entry, fight: Fight, victor: Army) -> None:
    tally = [[[line.label, line.points] for line in side.tally] for side in fight.sides]
    verdict = entry.add(Verdict, battle=fight.battle, victor=victor, tally=tally)
    for pk, fighter in fight.fighters.items():
        entry.add(
            Part,
            verdict=verdict,
            player_id=pk,
            army=fighter.army,
            summoned=fighter.summoned,
            in_person=fighter.in_person,
            bonus=fighter.bonus.points,
        )
    orders.involve(entry, fight)
