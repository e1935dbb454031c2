"""Closing a battle, entering one from paper, and putting either right (B9, B11)."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.models import Battle, ObjectiveOutcome, Part, Player, Round, Settlement, Verdict
from campaign.rules import titles
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import WON, Cause, Reckoning
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import ledger, settlements
from campaign.services.actions import Entry, action
from campaign.services.battlefield import aftermath, orders, sides
from campaign.services.battlefield.fights import Fight, closed, fought_by
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils, holder_before, objectives_told


@action(Kind.BATTLE)
def close(entry: Entry, battle: Battle, spoils: Spoils) -> None:
    """The tally only advises."""
    _, fight = sides.at_the_table(entry, battle)
    was = entry.cast.lands[fight.order.region_id].holder_id
    spoils = replace(spoils, leaves_the_land=spoils.holder_id == was)
    _require_playing(entry, spoils)
    _record(entry, fight)
    reckoning = _reckoning(entry, fight, spoils, was)
    result = settlements.settle(entry, Cause.BATTLE, reckoning, of=fight.battle)
    objectives = _rule_on_objectives(entry, fight, result, spoils)
    summonses = [
        f"{one.seat} was summoned, and {'came' if one.came else 'did not come'}."
        for one in fight.summoned
        if one.came is not None
    ]
    attack, defence = (side.points for side in fight.sides)
    entry.changes(fight.order.region)
    entry.log(
        f"The {spoils.victor.label} won {fight}, on a tally of {attack} to {defence}.",
        [*fight.line_up, *summonses, *objectives, *_earnings(entry, spoils)],
    )


@action(Kind.BATTLE)
def enter_late(
    entry: Entry, round_: Round, plan: Plan, armies: Sequence[Sequence[Player]], spoils: Spoils
) -> None:
    """From paper, with no tally and no check of who might fight."""
    if round_ == entry.today.round and entry.today.keeps_secrets:
        raise Refusal("No battle is fought before High Noon. Take it as an order.", field="round")
    if both := set(armies[Army.ATTACK]) & set(armies[Army.DEFENCE]):
        raise Refusal(f"{listed(both)} cannot be on both sides.", clause="B6")
    for other in Battle.objects.filter(round=round_).standing().whole():
        if (other.order.house, other.order.region) == (plan.house, plan.region):
            sentence = f"In round {round_.number}, {plan.house} has already attacked {plan.region}."
            entry.ask(Question(sentence, go_ahead="Yes, enter a second battle"))
    _require_playing(entry, spoils)
    battle = entry.add(Battle, round=round_, number=Battle.next_number(entry.campaign))
    entry.is_about(battle)
    orders.write(entry, battle, plan)
    verdict = entry.add(Verdict, battle=battle, tally=[[], []])
    for army in Army:
        for seat in entry.seats(armies[army]):
            nothing = {"summoned": False, "in_person": False, "bonus": 0}
            entry.add(Part, verdict=verdict, player_id=seat.pk, army=army, **nothing)
            entry.names(seat.pk)
    fight = fought_by(battle, entry.cast, spoils.victor)
    when = settlements.last_in(entry, round_.number)
    was = titles.holders_before(entry.cast.grants, when).get(plan.region.pk)
    reckoning = _reckoning(entry, fight, spoils, was)
    settlements.settle(entry, Cause.BATTLE, reckoning, of=battle, when=when)
    entry.log(
        f"Entered late for round {round_.number}: {plan.house} attacked {plan.region}, "
        f"and the {spoils.victor.label} won.",
        _earnings(entry, spoils),
    )


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, spoils: Spoils | None, reason: str) -> None:
    """With no spoils it is made void: as if it had been called off, so its banners are free."""
    settlements.require_standing(entry, mistake)
    battle = Battle.objects.whole().get(results=mistake)
    fight, region = closed(battle, entry.cast), battle.order.region
    entry.is_about(battle)
    entry.changes(region)
    entry.names(*fight.fighters)
    if spoils is None:
        settlements.void(entry, mistake, f"The battle for {region}", reason, of=battle)
        for fighter in fight.fighters.values():
            sides.involve(entry, fighter)
        aftermath.tell_of_what_stays(entry, fight, None)
        entry.log(f"Battle {battle.number}, for {region}, was made void ({reason}).")
        return
    if mistake.is_void and battle.round == entry.today.round and fight.sides[Army.ATTACK].tally:
        raise Refusal(
            "Making this battle void freed its banners and its lords for the rest of the round. "
            "Undo that, or enter the battle from paper.",
            clause="B11",
        )
    reckoning = _reckoning(entry, fight, spoils, holder_before(fight, entry.cast))
    result = settlements.settle(
        entry, Cause.BATTLE, reckoning, of=battle, replaces=mistake, reason=reason
    )
    objectives = _rule_on_objectives(entry, fight, result, spoils)
    aftermath.tell_of_what_stays(entry, fight, spoils)
    sentence = (
        f"Battle {battle.number} put right ({reason}): the {spoils.victor.label} won {fight}."
    )
    # In the sentence, since they may be all that has changed, and the preview shows that.
    entry.log(" ".join([sentence, *objectives]), _earnings(entry, spoils))


def _rule_on_objectives(
    entry: Entry, fight: Fight, result: Settlement, spoils: Spoils
) -> list[str]:
    """Returns a sentence for each."""
    for position in range(len(fight.order.objectives)):
        entry.add(ObjectiveOutcome, result=result, position=position, is_met=position in spoils.met)
    return objectives_told(fight.order, result)


def _require_playing(entry: Entry, spoils: Spoils) -> None:
    """A region goes to nobody who has retired."""
    if spoils.holder_id and not spoils.leaves_the_land:
        entry.seat(Player(pk=spoils.holder_id))


def _record(entry: Entry, fight: Fight) -> None:
    tally = [[[line.label, line.points] for line in side.tally] for side in fight.sides]
    verdict = entry.add(Verdict, battle=fight.battle, tally=tally)
    for pk, fighter in fight.fighters.items():
        entry.add(
            Part,
            verdict=verdict,
            player_id=pk,
            army=fighter.army,
            summoned=fighter.summoned and fighter.came is not None,
            in_person=fighter.in_person,
            came=bool(fighter.came),
            bonus=fighter.bonus.points,
        )
    entry.names(*fight.fighters, *(row.owner_id for row in fight.battle.committed))


def _reckoning(entry: Entry, fight: Fight, spoils: Spoils, was: int | None) -> Reckoning:
    """`was` held the region before the battle."""
    _ask_if_spoils_go_astray(entry, fight, spoils, was)
    earned = {entry.cast.seats[pk].purse_id: Tokens(n) for pk, n in spoils.renown.items()}
    return Reckoning(
        f"The battle for {fight.order.region}",
        state=WON,
        side=spoils.victor,
        movements=ledger.against_the_bank(entry.campaign, earned),
        titles={} if spoils.leaves_the_land else {fight.order.region_id: spoils.holder_id},
    )


def _earnings(entry: Entry, spoils: Spoils) -> list[str]:
    return [f"{entry.cast.seats[pk]} earned {Tokens(n)}." for pk, n in spoils.renown.items() if n]


def _ask_if_spoils_go_astray(entry: Entry, fight: Fight, spoils: Spoils, was: int | None) -> None:
    """Land and renown follow the winner, as a rule."""
    changes_hands = not spoils.leaves_the_land and spoils.holder_id != was
    won_nothing = spoils.victor is Army.ATTACK and not changes_hands
    lost_but_gained = spoils.victor is Army.DEFENCE and changes_hands
    oddities = []
    if won_nothing:
        oddities.append(f"{fight.order.region} does not change hands")
    if lost_but_gained:
        oddities.append(f"{fight.order.region} changes hands")
    winners = fight.sides[spoils.victor].fighters
    most = max((spoils.renown.get(one.seat.pk, 0) for one in winners), default=0)
    if losers := [one for pk, one in fight.fighters.items() if spoils.renown.get(pk, 0) > most]:
        oddities.append(f"the most renown goes to {listed(losers)}, who lost")
    if oddities:
        sentence = f"The {spoils.victor.label} wins, and yet {', and '.join(oddities)}."
        entry.ask(Question(sentence, go_ahead="Yes, that is the verdict"))
