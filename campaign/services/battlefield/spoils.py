"""What a verdict awards: as Control is offered it, and as it was recorded."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from campaign.models import LedgerLine, Title
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Fight
from campaign.services.cast import Cast

USUAL_RENOWN = 1


@dataclass(frozen=True)
class Spoils:
    """What a verdict awards."""

    victor: Army
    # Whoever holds the region afterwards.
    holder_id: int | None
    # By player.
    renown: Mapping[int, int]


def awarded(fight: Fight, cast: Cast) -> Spoils:
    """By a closed battle, as it was last corrected."""
    assert fight.victor is not None
    verdict, renown = fight.battle.verdict, Counter[int]()
    lines = LedgerLine.objects.filter(action__about=fight.battle.subject)
    for source, target, amount in lines.values_list("source", "target", "renown"):
        renown[cast.purse_owners.get(source, 0)] -= amount
        renown[cast.purse_owners.get(target, 0)] += amount
    holders = [
        _holder_at(fight, verdict.action_id),
        *(c.holder_id for c in verdict.corrections.all()),
    ]
    return Spoils(fight.victor, holders[-1], {pk: n for pk, n in renown.items() if pk and n})


def holder_before(fight: Fight) -> int | None:
    return _holder_at(fight, fight.battle.verdict.action_id - 1)


def likely(fight: Fight, cast: Cast) -> list[tuple[Spoils, str]]:
    """For each side's victory in an open battle, the usual spoils, in words too.

    The one that the tally advises comes first. Level, that is the defence.
    """
    attack, defence = fight.sides
    victors = list(Army) if attack.points > defence.points else [Army.DEFENCE, Army.ATTACK]
    holder_id = cast.lands[fight.order.region_id].holder_id
    return [_usual(fight, cast, victor, holder_id) for victor in victors]


def if_reversed(fight: Fight, cast: Cast) -> Spoils:
    """The usual spoils of a closed battle, had the other side won it."""
    loser = Army.DEFENCE if fight.victor is Army.ATTACK else Army.ATTACK
    spoils, _ = _usual(fight, cast, loser, holder_before(fight))
    return spoils


def _usual(fight: Fight, cast: Cast, victor: Army, held_by: int | None) -> tuple[Spoils, str]:
    order, winners = fight.order, [fighter.seat for fighter in fight.sides[victor].fighters]
    holder = cast.seats.get(held_by or 0)
    intended = [cast.seats[order.holder_id]] if order.holder_id else []
    own_house_first = sorted(winners, key=lambda seat: seat.house != order.house)
    if victor is Army.DEFENCE:
        words = f"{holder} holds {order.region}" if holder else f"{order.house} is driven off"
    elif takers := [seat for seat in (*intended, *own_house_first) if not seat.retired]:
        holder = takers[0]
        words = f"{order.house} takes {order.region} for {holder}"
    else:
        words = f"{order.house} wins, with nobody to hold {order.region}"
    if winners:
        words += f"; {USUAL_RENOWN} renown{' each' if len(winners) > 1 else ''}"
    renown = {seat.pk: USUAL_RENOWN for seat in winners}
    return Spoils(victor, holder.pk if holder else None, renown), words


def _holder_at(fight: Fight, action_id: int) -> int | None:
    """Just after that action."""
    until = Title.objects.filter(region=fight.order.region, action__lte=action_id)
    return until.values_list("holder", flat=True).last()
