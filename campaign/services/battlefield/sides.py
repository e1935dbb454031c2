"""Who and what is put on each side of a battle."""

from collections.abc import Sequence

from campaign.models import (
    Banner,
    Battle,
    Commitment,
    Enlistment,
    Player,
)
from campaign.rules import subjects
from campaign.rules.banners import Custody, against_committing
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.lords import Lord
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted, listed
from campaign.services import referees
from campaign.services.actions import Entry, action
from campaign.services.battlefield import banners as banner_services
from campaign.services.battlefield.fights import Fight, Fighter
from campaign.services.battlefield.state import Battlefield, Whereabouts


@action(Kind.BATTLE)
def join(
    entry: Entry,
    battle: Battle,
    army: Army,
    players: Sequence[Player] = (),
    banners: Sequence[Banner] = (),
) -> None:
    battlefield, fight = (
        at_the_table(entry, battle) if army is Army.DEFENCE else still_open(entry, battle)
    )
    if not (who := enlist(entry, battlefield, fight, army, players, banners)):
        raise Refusal("Tick a player or a banner.")
    say(entry, battle, f"To the {army.label} in {fight}: {who}.", deed="was reinforced", to=army)


@action(Kind.BATTLE)
def take_off(entry: Entry, battle: Battle, player: Player) -> None:
    _, fight = still_open(entry, battle)
    fighter = fighter_in(fight, player)
    if fighter.is_holder:
        raise Refusal(f"{fighter.seat} holds {fight.order.region}, so defends it.", clause="B1")
    discharge(entry, fight, fighter)
    sentence = f"{fighter.seat} was taken off {fight}."
    say(entry, battle, sentence, deed="had a player taken off", to=fighter.army, also=player)


@action(Kind.BATTLE)
def take_out(entry: Entry, battle: Battle, banner: Banner) -> None:
    _, fight = still_open(entry, battle)
    row = next((row for row in fight.battle.committed if row.banner_id == banner.pk), None)
    if row is None:
        raise Refusal(f"The {banner} is not in {fight}.")
    _release(entry, row)
    sentence = f"{entry.cast.seats[row.carrier_id]} took a banner out of {fight}."
    say(entry, battle, sentence, deed="had a banner taken out", to=Army(row.army or 0))


def still_open(entry: Entry, battle: Battle) -> tuple[Battlefield, Fight]:
    referees.require(entry, battle)
    entry.refuse_if_stale(battle)
    battlefield = Battlefield(entry.cast, entry.today)
    fight = battlefield.fights.get(battle.pk)
    if fight is None or not fight.is_open:
        raise Refusal("That battle is over, or was called off.")
    entry.is_about(battle)
    entry.reads(fight.order.region)
    return battlefield, fight


def at_the_table(entry: Entry, battle: Battle) -> tuple[Battlefield, Fight]:
    if entry.today.keeps_secrets:
        raise Refusal(
            "Until High Noon the order is secret, and nobody is at the table.", clause="J8"
        )
    return still_open(entry, battle)


def fighter_in(fight: Fight, player: Player) -> Fighter:
    if player.pk not in fight.fighters:
        raise Refusal(f"{player} is not in {fight}.")
    return fight.fighters[player.pk]


def involve(entry: Entry, fighter: Fighter) -> None:
    """For one who leaves a battle unfought. Whoever leaves an attack is free to go jousting."""
    entry.names(fighter.seat.pk, *(row.owner_id for row in fighter.banners))
    entry.changes(*(row.banner for row in fighter.banners))
    if fighter.army is Army.ATTACK or fighter.in_person:
        entry.changes(fighter.seat, presence_of(fighter.seat.pk))


def presence_of(player_id: int) -> str:
    return subjects.name("presence", player_id)


def place(entry: Entry, fight: Fight, player_id: int, army: Army, **changes: bool) -> None:
    """Write a player's place afresh, keeping whatever is not changed."""
    was = fight.battle.enlisted.get(player_id) if player_id in fight.fighters else None
    flags = ("joined", "in_person", "elsewhere", "came", "named_by_control", "bonus_allowed")
    kept = {flag: getattr(was, flag) for flag in flags} if was else {}
    entry.add(Enlistment, battle=fight.battle, player_id=player_id, army=army, **kept | changes)
    entry.names(player_id)
    # A defender may be a jouster, whose bouts have no bearing on undoing this.
    if army is Army.ATTACK:
        entry.changes(Player.subject_for(player_id))


def enlist(
    entry: Entry,
    battlefield: Battlefield,
    fight: Fight,
    army: Army,
    players: Sequence[Player],
    banners: Sequence[Banner],
) -> str:
    """A banner brings whoever has it. Returns who came, without naming whose banners they bear."""
    found = [banner_services.find(entry, battlefield, banner) for banner in dict.fromkeys(banners)]
    seats = {seat.pk: seat for seat in (*entry.seats(players), *(b.carrier for b in found))}
    for pk, seat in seats.items():
        already = fight.fighters.get(pk)
        if already and already.army is not army:
            raise Refusal(
                f"{seat} is in the {already.army.label}, and a player is on one side of a battle.",
                clause="B6",
            )
        if army is Army.ATTACK and not already:
            entry.add_objections(*battlefield.lord(seat).against_attacking())
        place(entry, fight, pk, army, joined=True)
    for banner in found:
        _commit(entry, fight, army, banner, battlefield.lord(banner.carrier))
    names = listed(seats.values()) if seats else ""
    return f"{names}, with {counted(len(found), 'banner')}" if found else names


def raise_the_targets_banner(entry: Entry, battle: Battle) -> None:
    """It starts in the defence, if its holder has it and it is free (B1).

    Not before High Noon, when finding it committed would tell the holder of the order.
    """
    if not entry.today.keeps_secrets:
        battlefield = Battlefield(entry.cast, entry.today)
        _raise_its_banner(entry, battlefield, battlefield.fights[battle.pk])


def raise_every_targets_banner(entry: Entry, battlefield: Battlefield) -> None:
    """At High Noon. Where two battles have one target, its banner fights in the first."""
    raised = set()
    for fight in battlefield.fights.values():
        region = fight.order.region
        if fight.is_open and region not in raised and _raise_its_banner(entry, battlefield, fight):
            raised.add(region)


def _raise_its_banner(entry: Entry, battlefield: Battlefield, fight: Fight) -> bool:
    banner = battlefield.banner_of(fight.order.region)
    if not (banner and banner.is_free and banner.custody is Custody.KEPT):
        return False
    holder = fight.fighters.get(banner.carrier.pk)
    if not (holder and holder.is_holder) or holder.seat.held:
        return False
    enlist(entry, battlefield, fight, Army.DEFENCE, [], [banner.banner])
    return True


def _commit(entry: Entry, fight: Fight, army: Army, banner: Whereabouts, carrier: Lord) -> None:
    if banner.fight:
        raise Refusal(
            f"The {banner} is in {banner.fight}, and fights in one battle a round.", clause="B6"
        )
    if banner.is_stood_down:
        raise Refusal(f"The {banner} is stood down this round.", clause="C2")
    named = str(banner), banner.banner.subject
    entry.add_objections(
        *against_committing(*named, banner.custody, carrier, to_attack=army is Army.ATTACK)
    )
    entry.add(
        Commitment,
        battle=fight.battle,
        banner=banner.banner,
        army=army,
        owner_id=banner.owner.pk,
        carrier_id=banner.carrier.pk,
        custody=banner.custody,
    )


def discharge(entry: Entry, fight: Fight, fighter: Fighter) -> None:
    entry.add(Enlistment, battle=fight.battle, player_id=fighter.seat.pk, army=None)
    involve(entry, fighter)
    for row in fighter.banners:
        _release(entry, row)


def _release(entry: Entry, row: Commitment) -> None:
    same = {
        name: getattr(row, name) for name in ("battle", "banner", "owner", "carrier", "custody")
    }
    entry.add(Commitment, army=None, **same)
    entry.changes(row.banner)
    entry.names(row.owner_id, row.carrier_id)


def say(
    entry: Entry,
    battle: Battle,
    sentence: str,
    *,
    deed: str,
    to: Army | None,
    also: Player | None = None,
) -> None:
    """Until the battle is revealed, only the side that it concerns is told (B13).

    With no side, only Control is. `also` is someone who has just left that side.
    """
    now = Battle.objects.get(pk=battle.pk)
    if now.is_revealed and not entry.today.keeps_secrets:
        entry.log(sentence)
        return
    told = [pk for pk, place in now.enlisted.items() if place.army == to]
    entry.log_private(sentence, to=[*told, also.pk] if also else told, cover=cover(battle, deed))


def say_from_noon(entry: Entry, battle: Battle, sentence: str, *, deed: str) -> None:
    """For what names only a battle's target and its House, which the hall learns at High Noon."""
    if entry.today.keeps_secrets:
        say(entry, battle, sentence, deed=deed, to=Army.ATTACK)
    else:
        entry.log(sentence)


def cover(battle: Battle, deed: str) -> str:
    """Which order, and what was done to it. Never who or where (J8)."""
    return f"Battle order {battle.number} {deed}."
