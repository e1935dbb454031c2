"""Battle orders (B1)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Self

from campaign.models import (
    Banner,
    Battle,
    Expectation,
    Forewarning,
    House,
    Order,
    OrderWithdrawal,
    Player,
    Region,
)
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Question, Refusal
from campaign.rules.wording import counted, listed
from campaign.services import dispatches
from campaign.services.actions import Entry, action
from campaign.services.battlefield import sides
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.dispatches import Proposal

# A sentence for each region, by its id, that a joust makes a doubtful target.
Cautions = Mapping[int, str]
NO_CAUTIONS: Cautions = MappingProxyType({})


@dataclass(frozen=True)
class Plan:
    """What an order says, besides who is in it."""

    region: Region
    house: House
    table: str = ""
    base: Region | None = None
    holder: Player | None = None
    objectives: Sequence[str] = ()
    is_infiltrating: bool = False

    @classmethod
    def of(cls, order: Order) -> Self:
        return cls(
            order.region,
            order.house,
            order.table,
            order.base,
            order.holder,
            order.objectives,
            order.is_infiltrating,
        )


@action(Kind.BATTLE)
def order(
    entry: Entry,
    plan: Plan,
    players: Sequence[Player] = (),
    banners: Sequence[Banner] = (),
    *,
    expected: Sequence[Player] = (),
    cautions: Cautions = NO_CAUTIONS,
    proposal: Proposal | None = None,
) -> None:
    """`players` and `banners` are committed. Those `expected` join at the table, if they come."""
    round_ = entry.today.playing().round
    dispatches.take_up(entry, proposal, Sort.ORDER)
    if entry.today.time_of_day is TimeOfDay.GLOAMING:
        sentence = "Battle orders closed when High Noon ended."
        entry.add_objections(Objection(sentence, clause="B1", about="late"))
    entry.add_objections(*against_base(entry.cast, plan))
    # Whoever accepts one from the inbox has its doubts in front of them.
    if proposal is None or proposal.is_edited:
        _ask(entry, doubts(Battlefield(entry.cast, entry.today), plan, cautions))
    battle = entry.add(Battle, round=round_, number=Battle.next_number(entry.campaign))
    write(entry, battle, plan)
    battlefield, fight = sides.still_open(entry, battle)
    who = sides.enlist(entry, battlefield, fight, Army.ATTACK, players, banners)
    for seat in entry.seats(expected):
        entry.add(Expectation, battle=battle, player_id=seat.pk)
    sides.raise_the_targets_banner(entry, battle)
    sentence = f"{plan.house} attacks {plan.region}{who and ': '}{who}."
    deed = "was accepted" if proposal else "was taken"
    sides.say(entry, battle, sentence, deed=deed, to=Army.ATTACK)


@action(Kind.BATTLE)
def amend(entry: Entry, battle: Battle, plan: Plan, *, cautions: Cautions = NO_CAUTIONS) -> None:
    battlefield, fight = sides.still_open(entry, battle)
    if (plan.region, plan.house) != (fight.order.region, fight.order.house):
        _ask(entry, doubts(battlefield, plan, cautions, besides=fight))
    if (plan.region, plan.base) != (fight.order.region, fight.order.base):
        entry.add_objections(*against_base(entry.cast, plan))
    write(entry, battle, plan)
    if plan.region != fight.order.region:
        _change_target(entry, battlefield, fight, plan.region)
        sides.raise_the_targets_banner(entry, battle)
    sentence = f"An order was amended: {plan.house} attacks {plan.region}."
    sides.say_from_noon(entry, battle, sentence, deed="was amended")


@action(Kind.BATTLE)
def infiltrate(entry: Entry, battle: Battle, *, is_infiltrating: bool) -> None:
    _, fight = sides.still_open(entry, battle)
    write(entry, battle, replace(Plan.of(fight.order), is_infiltrating=is_infiltrating))
    sentence = f"In {fight}, the attack is {'' if is_infiltrating else 'not '}infiltrating."
    sides.say(entry, battle, sentence, deed="had its tactics changed", to=Army.ATTACK)


@action(Kind.BATTLE)
def count_objectives(entry: Entry, battle: Battle, further: int) -> None:
    """It names how many there are to be, so that two who ask for one more add one."""
    _, fight = sides.still_open(entry, battle)
    objectives = [*fight.order.objectives, *[""] * further][:further]
    write(entry, battle, replace(Plan.of(fight.order), objectives=objectives))
    sentence = f"In {fight}, the attack has {counted(further + 1, 'objective')}."
    sides.say(entry, battle, sentence, deed="had its objectives changed", to=Army.ATTACK)


@action(Kind.BATTLE)
def withdraw(entry: Entry, battle: Battle) -> None:
    _, fight = sides.still_open(entry, battle)
    entry.add(OrderWithdrawal, battle=fight.battle)
    entry.changes(fight.order.region)
    for fighter in fight.fighters.values():
        sides.involve(entry, fighter)
    sentence = f"{fight.order.house} called off its attack on {fight.order.region}."
    sides.say_from_noon(entry, battle, sentence, deed="was withdrawn")


@action(Kind.BATTLE)
def warn_defender(entry: Entry, battle: Battle) -> None:
    battlefield, fight = sides.still_open(entry, battle)
    region, house = fight.order.region, fight.order.house
    holder = entry.cast.seat(battlefield.cast.lands[region.pk].holder_id)
    if not entry.today.keeps_secrets:
        raise Refusal(
            "From High Noon the defender is summoned, and needs no warning.", clause="B12"
        )
    if holder is None:
        raise Refusal(f"Nobody holds {region}.", clause="B12")
    if is_warned_of(fight, holder.pk):
        raise Refusal(f"{holder} has already been warned.", clause="B12")
    entry.add(Forewarning, battle=battle, player_id=holder.pk, region=region, house=house)
    entry.names(holder.pk)
    entry.log_private(
        f"Control warned {holder} that {house} means to attack {region}.",
        to=[holder.pk],
        cover=sides.cover(battle, "was told to its defender"),
    )


def is_warned_of(fight: Fight, player_id: int | None) -> bool:
    """Of the order as it now stands."""
    told = Forewarning.objects.filter(region=fight.order.region, house=fight.order.house)
    return player_id is not None and told.filter(battle=fight.battle, player=player_id).exists()


def against_base(cast: Cast, plan: Plan) -> Iterator[Objection]:
    """Where a campaign has borders, an order's base borders its target (B1)."""
    base, target = plan.base, plan.region
    if cast.borders and base and base.pk not in cast.neighbours(target.pk):
        near = sorted(cast.lands[pk].region.name for pk in cast.neighbours(target.pk))
        instead = f"{target} borders {listed(near)}." if near else f"Nothing borders {target}."
        yield Objection(
            f"The base, {base}, does not border {target}. {instead}",
            clause="B1",
            about=f"border:{base.pk}:{target.pk}",
        )


def doubts(
    battlefield: Battlefield, plan: Plan, cautions: Cautions, besides: Fight | None = None
) -> Iterator[str]:
    """What is allowed in an order, but looks like a slip."""
    house, region = plan.house, plan.region
    for other in battlefield.fights.values():
        if other is not besides and (other.order.house, other.order.region) == (house, region):
            yield f"{house} already attacks {region} this round."
    holder = battlefield.cast.seat(battlefield.cast.lands[region.pk].holder_id)
    if holder and holder.house == house:
        yield f"{house} is attacking its own region: {holder} holds {region}."
    if region.pk in cautions:
        yield cautions[region.pk]
    # Or leaving the base out would be a way round the borders.
    if plan.base is None and not _is_within_reach(battlefield.cast, plan):
        yield f"The order names no base, and {house} holds nothing that borders {region}."


def _is_within_reach(cast: Cast, plan: Plan) -> bool:
    holders = (cast.seat(cast.lands[pk].holder_id) for pk in cast.neighbours(plan.region.pk))
    return not cast.borders or any(holder and holder.house == plan.house for holder in holders)


def write(entry: Entry, battle: Battle, plan: Plan) -> None:
    entry.add(Order, battle=battle, **vars(plan) | {"objectives": list(plan.objectives)})
    entry.changes(plan.region)


def _change_target(entry: Entry, battlefield: Battlefield, fight: Fight, region: Region) -> None:
    holder = battlefield.cast.lands[region.pk].holder_id
    for attacker in fight.sides[Army.ATTACK].fighters:
        if attacker.seat.pk == holder:
            raise Refusal(f"{attacker.seat} holds {region}, so defends it.", clause="B1")
    # They came to defend the old target.
    for defender in fight.sides[Army.DEFENCE].fighters:
        sides.discharge(entry, fight, defender)
    entry.changes(fight.order.region)
    given = [f"{row.points:+} ({row.reason})" for row in fight.battle.extras.all()]
    given += [] if fight.initiative is None else ["the initiative"]
    if given:
        _ask(entry, [f"What you gave at {fight.order.region} is kept: {listed(given)}."])


def _ask(entry: Entry, sentences: Iterable[str]) -> None:
    for sentence in sentences:
        entry.ask(Question(sentence, go_ahead="Take the order all the same"))
