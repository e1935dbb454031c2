"""Closing a battle, and putting it right in any round (B9, B11)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.models import Battle, Part, Player, Round, Verdict, VerdictCorrection
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger, titles
from campaign.services.actions import Entry, action
from campaign.services.battlefield import orders, sides
from campaign.services.battlefield.fights import Fight, Fighter, closed
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils, awarded, holder_before


@action(Kind.BATTLE)
def close(entry: Entry, battle: Battle, spoils: Spoils) -> None:
    """The tally only advises."""
    battlefield, fight = sides.at_the_table(entry, battle)
    region = fight.order.region
    was = battlefield.cast.lands[region.pk].holder_id
    _ask_if_spoils_go_astray(entry, fight, spoils, was)
    _record(entry, fight, spoils.victor)
    details = [
        f"{one.seat} was summoned, and {'came' if came else 'did not come'}."
        for one in fight.summoned
        if (came := _came(entry, one)) is not None
    ]
    details += _pay(entry, fight, spoils.renown, already={})
    attack, defence = (side.points for side in fight.sides)
    told = [f"The {spoils.victor.label} won {fight}, on a tally of {attack} to {defence}."]
    if spoils.holder_id != was:
        told.append(_convey(entry, fight, spoils.holder_id))
    entry.changes(region)
    entry.log(" ".join(told), details)


@action(Kind.BATTLE_CORRECTION)
def correct(entry: Entry, battle: Battle, spoils: Spoils, reason: str) -> None:
    fight = _closed(entry, battle)
    was, before = awarded(fight, entry.cast), holder_before(fight)
    _ask_if_spoils_go_astray(entry, fight, spoils, before)
    verdict = fight.battle.verdict
    entry.add(VerdictCorrection, verdict=verdict, victor=spoils.victor, holder_id=spoils.holder_id)
    told = [f"Battle {battle.number} corrected ({reason}): the {spoils.victor.label} won {fight}."]
    if spoils.holder_id != was.holder_id:
        told += titles.give_back(entry, battle)
        if spoils.holder_id != before:
            told.append(
                _convey(entry, fight, spoils.holder_id, unless_moved_after=verdict.action_id)
            )
    entry.log(" ".join(dict.fromkeys(told)), _pay(entry, fight, spoils.renown, was.renown))


@action(Kind.BATTLE_CORRECTION)
def void(entry: Entry, battle: Battle, reason: str) -> None:
    """As if it had been called off, so that its banners are free again."""
    fight = _closed(entry, battle)
    details = _pay(entry, fight, {}, awarded(fight, entry.cast).renown)
    orders.call_off(entry, fight)
    sentence = f"Battle {battle.number}, for {fight.order.region}, was made void ({reason})."
    entry.log(" ".join([sentence, *titles.give_back(entry, battle)]), details)


@action(Kind.BATTLE_CORRECTION)
def enter_late(
    entry: Entry, round_: Round, plan: Plan, armies: Sequence[Sequence[Player]], spoils: Spoils
) -> None:
    """From paper, with no tally and no check of who might fight. No holder leaves the region be."""
    if round_ == entry.today.round and entry.today.keeps_secrets:
        raise Refusal("No battle is fought before High Noon. Take it as an order.", field="round")
    if both := set(armies[Army.ATTACK]) & set(armies[Army.DEFENCE]):
        raise Refusal(f"{listed(both)} cannot be on both sides.", clause="B6")
    for other in Battle.objects.filter(round=round_).standing().whole():
        if (other.order.house, other.order.region) == (plan.house, plan.region):
            sentence = f"In round {round_.number}, {plan.house} has already attacked {plan.region}."
            entry.ask(Question(sentence, go_ahead="Yes, enter a second battle"))
    battle = entry.add(Battle, round=round_, number=Battle.next_number(entry.campaign))
    entry.is_about(battle)
    orders.write(entry, battle, plan)
    verdict = entry.add(Verdict, battle=battle, victor=spoils.victor, tally=[[], []])
    for army in Army:
        for seat in entry.seats(armies[army]):
            nothing = {"summoned": False, "in_person": False, "bonus": 0}
            entry.add(Part, verdict=verdict, player_id=seat.pk, army=army, **nothing)
            entry.names(seat.pk)
    fight = closed(battle, entry.cast)
    was = titles.latest(plan.region).holder_id
    spoils = replace(spoils, holder_id=spoils.holder_id or was)
    _ask_if_spoils_go_astray(entry, fight, spoils, was)
    told = [
        f"Entered late for round {round_.number}: {plan.house} attacked {plan.region}, "
        f"and the {spoils.victor.label} won."
    ]
    if spoils.holder_id != was:
        told.append(
            _convey(entry, fight, spoils.holder_id, unless_moved_after=_end_of(round_, entry))
        )
    entry.log(" ".join(told), _pay(entry, fight, spoils.renown, already={}))


def _closed(entry: Entry, battle: Battle) -> Fight:
    entry.refuse_if_stale(battle)
    found = Battle.objects.filter(pk=battle.pk).standing().whole().first()
    if found is None:
        raise Refusal("That battle is void, or was called off. It can be entered afresh.")
    if not hasattr(found, "verdict"):
        raise Refusal("That battle is still open. Close it, or withdraw its order.", clause="B11")
    entry.is_about(found)
    fight = closed(found, entry.cast)
    entry.names(*fight.fighters)
    return fight


def _record(entry: Entry, fight: Fight, victor: Army) -> None:
    tally = [[[line.label, line.points] for line in side.tally] for side in fight.sides]
    verdict = entry.add(Verdict, battle=fight.battle, victor=victor, tally=tally)
    for pk, fighter in fight.fighters.items():
        entry.add(
            Part,
            verdict=verdict,
            player_id=pk,
            army=fighter.army,
            summoned=fighter.summoned and _came(entry, fighter) is not None,
            in_person=fighter.in_person,
            came=bool(fighter.came),
            bonus=fighter.bonus.points,
        )
    entry.names(*fight.fighters, *(row.owner_id for row in fight.battle.committed))


def _came(entry: Entry, fighter: Fighter) -> bool | None:
    """A program, which names no device, is promised that leaving one unmarked means absent."""
    if fighter.came is None and fighter.is_named and not entry.by.device:
        return False
    return fighter.came


def _pay(
    entry: Entry, fight: Fight, due: Mapping[int, int], already: Mapping[int, int]
) -> list[str]:
    """Only the difference moves, into debt if it must. Returns a line for each."""
    lines = []
    for pk in dict.fromkeys([*due, *already]):
        seat, change = entry.cast.seats[pk], due.get(pk, 0) - already.get(pk, 0)
        if change:
            reason = f"The battle for {fight.order.region}"
            if entry.action.kind == Kind.BATTLE_CORRECTION:
                reason += f" in round {fight.battle.round.number}, put right"
            ledger.adjust(entry, seat.purse_id, Tokens(change), reason)
            lines.append(f"{seat} {'earned' if change > 0 else 'gave back'} {Tokens(abs(change))}.")
    return lines


def _convey(
    entry: Entry, fight: Fight, holder_id: int | None, unless_moved_after: int | None = None
) -> str:
    region = fight.order.region
    entry.reads(region)
    if unless_moved_after and titles.standing(region).action_id > unless_moved_after:
        return titles.stays_put(region)
    holder = entry.seat(Player(pk=holder_id)) if holder_id else None
    # Had it been recorded in its own round, the banner would have followed by now.
    titles.entitle(entry, region, holder_id, with_banner=fight.battle.round != entry.today.round)
    return f"{region} is now held by {holder or 'nobody'}."


def _ask_if_spoils_go_astray(entry: Entry, fight: Fight, spoils: Spoils, was: int | None) -> None:
    """Land and renown follow the winner, as a rule. `was` held the region before the battle."""
    oddities = []
    is_kept = spoils.holder_id == was
    if is_kept is (spoils.victor is Army.ATTACK):
        oddities.append(f"{fight.order.region} {'does not change' if is_kept else 'changes'} hands")
    winners = fight.sides[spoils.victor].fighters
    most = max((spoils.renown.get(one.seat.pk, 0) for one in winners), default=0)
    if losers := [one for pk, one in fight.fighters.items() if spoils.renown.get(pk, 0) > most]:
        oddities.append(f"the most renown goes to {listed(losers)}, who lost")
    if oddities:
        sentence = f"The {spoils.victor.label} wins, and yet {', and '.join(oddities)}."
        entry.ask(Question(sentence, go_ahead="Yes, that is the verdict"))


def _end_of(round_: Round, entry: Entry) -> int:
    following = entry.campaign.rounds.filter(number=round_.number + 1).first()
    return following.action_id if following else entry.action.pk
