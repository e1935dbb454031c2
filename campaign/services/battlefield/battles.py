"""At the battle table, from High Noon until the verdict."""

from collections.abc import Sequence

from campaign.models import Battle, ExtraPoints, Initiative, Player, Revelation
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.wording import listed
from campaign.services.actions import Entry, action
from campaign.services.battlefield import sides


@action(Kind.BATTLE)
def mark_present(entry: Entry, battle: Battle, player: Player, in_person: bool = True) -> None:
    battlefield, fight = sides.at_the_table(entry, battle)
    fighter = sides.fighter_in(fight, player)
    for other, part in battlefield.parts[player.pk]:
        if in_person and part.in_person and part.presence.is_controls_word and other is not fight:
            raise Refusal(
                f"{fighter.seat} is at {other}, and a lord is in person at one battle a round.",
                clause="B8",
            )
    # Being there is joining, so that it still counts if the region changes hands.
    sides.place(
        entry,
        fight,
        player.pk,
        fighter.army,
        joined=True,
        in_person=in_person,
        elsewhere=not in_person,
    )
    entry.changes(sides.presence_of(player.pk))
    sentence = f"{fighter.seat} is {'' if in_person else 'not '}at {fight} in person."
    sides.say(entry, battle, sentence, deed="had a lord’s presence marked", to=fighter.army)


@action(Kind.BATTLE)
def mark_came(entry: Entry, battle: Battle, players: Sequence[Player], *, came: bool) -> None:
    """The people, to the table. Where their characters are is another matter (B7)."""
    _, fight = sides.at_the_table(entry, battle)
    fighters = [sides.fighter_in(fight, player) for player in players]
    if not fighters:
        raise Refusal("Say who came.")
    for fighter in fighters:
        sides.place(entry, fight, fighter.seat.pk, fighter.army, came=came)
    sentence = f"{listed(fighters)} {'came' if came else 'did not come'} to the table of {fight}."
    if all(fighter.summoned for fighter in fighters):
        entry.log(sentence)
    else:
        sides.say(entry, battle, sentence, deed="had its roll called", to=None)


@action(Kind.BATTLE)
def summon(entry: Entry, battle: Battle, player: Player) -> None:
    _, fight = sides.at_the_table(entry, battle)
    seat = entry.seat(player)
    if (fighter := fight.fighters.get(seat.pk)) and fighter.army is Army.ATTACK:
        raise Refusal(f"{seat} is attacking, so cannot be summoned to defend.", clause="B6")
    sides.place(entry, fight, seat.pk, Army.DEFENCE, joined=True, named_by_control=True)
    entry.log(f"{seat} is summoned to defend {fight.order.region}.")


@action(Kind.BATTLE)
def allow_bonus(entry: Entry, battle: Battle, player: Player) -> None:
    """There is nothing to this but the overruling."""
    _, fight = sides.at_the_table(entry, battle)
    fighter = sides.fighter_in(fight, player)
    if not fighter.bonus.can_overrule:
        raise Refusal(f"{fighter.seat} has no bonus that overruling would allow.", clause="B8")
    entry.add_objections(
        Objection(
            f"{fighter.seat} is {fighter.bonus.denied}, so gives no Banner Lord bonus this round.",
            clause="B8",
            about=fighter.seat.subject,
        )
    )
    sides.place(entry, fight, player.pk, fighter.army, bonus_allowed=True)
    sentence = f"{fighter.seat} may give the Banner Lord bonus in {fight}."
    sides.say(entry, battle, sentence, deed="had a bonus allowed", to=fighter.army)


@action(Kind.BATTLE)
def give_initiative(entry: Entry, battle: Battle, army: Army | None) -> None:
    _, fight = sides.at_the_table(entry, battle)
    entry.add(Initiative, battle=battle, army=army)
    whom = "the side with fewer banners" if army is None else f"the {army.label}"
    sentence = f"In {fight}, initiative goes to {whom}."
    sides.say(entry, battle, sentence, deed="had its initiative given", to=None)


@action(Kind.BATTLE)
def add_points(entry: Entry, battle: Battle, army: Army, points: int, reason: str) -> None:
    _, fight = sides.at_the_table(entry, battle)
    if not points:
        raise Refusal("Enter how many points.", clause="B9", field="points")
    entry.add(ExtraPoints, battle=battle, army=army, points=points, reason=reason)
    sentence = f"In {fight}, {points:+} to the {army.label}: {reason}"
    sides.say(entry, battle, sentence, deed="had points added", to=army)


@action(Kind.BATTLE)
def reveal(entry: Entry, battle: Battle) -> None:
    _, fight = sides.at_the_table(entry, battle)
    if fight.battle.is_revealed:
        raise Refusal("The hall has already been shown this battle.", clause="B13")
    entry.add(Revelation, battle=battle)
    entry.names(*fight.fighters, *(row.owner_id for row in fight.battle.committed))
    attack, defence = (side.points for side in fight.sides)
    entry.log(f"Control revealed {fight}, on a tally of {attack} to {defence}.", fight.line_up)
