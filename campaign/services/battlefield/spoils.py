"""What a verdict awards: as Control is offered it, and as it was recorded."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from campaign.models import Order, Settlement
from campaign.rules import titles
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Fight
from campaign.services.cast import Cast, Seat

USUAL_RENOWN = 1


@dataclass(frozen=True)
class Spoils:
    """What a verdict awards."""

    victor: Army
    # Whoever holds the region afterwards.
    holder_id: int | None
    # By player.
    renown: Mapping[int, int]
    # The region stays with whoever held it, even if an earlier result is later put right.
    leaves_the_land: bool = False
    # The further objectives that were met, by their positions in the order (B14).
    met: Collection[int] = ()


def awarded(fight: Fight, result: Settlement, cast: Cast) -> Spoils:
    """By that result of a closed battle."""
    assert result.side is not None
    owners = cast.purse_owners
    renown = {owners[pk]: tokens.renown for pk, tokens in result.paid.items() if pk in owners}
    victor, met = Army(result.side), [row.position for row in result.objectives.filter(is_met=True)]
    if title := result.titles.first():
        return Spoils(victor, title.holder_id, renown, met=met)
    return Spoils(victor, holder_before(fight, cast), renown, leaves_the_land=True, met=met)


def objectives(order: Order) -> dict[int, str]:
    """The further ones, by position. One that was added at the table has no words of its own."""
    return {n: words or f"Objective {n + 2}" for n, words in enumerate(order.objectives)}


def objectives_told(order: Order, result: Settlement) -> list[str]:
    """A sentence for each that this result rules on."""
    words = objectives(order)
    return [
        f"{'Met' if row.is_met else 'Not met'}: {words[row.position].removesuffix('.')}."
        for row in result.objectives.all()
    ]


def holder_before(fight: Fight, cast: Cast) -> int | None:
    """Of a closed battle's region."""
    result = fight.battle.result
    assert result is not None
    return titles.holders_before(cast.grants, result.when).get(fight.order.region_id)


def advised(fight: Fight) -> Army:
    """A level tally favours the defence."""
    attack, defence = fight.sides
    return Army.ATTACK if attack.points > defence.points else Army.DEFENCE


def likely(fight: Fight, cast: Cast) -> list[tuple[Spoils, str]]:
    """For each side's victory in an open battle, the usual spoils, in words too."""
    holder_id = cast.lands[fight.order.region_id].holder_id
    offers = [usual(fight, cast, victor, holder_id) for victor in Army]
    return [(spoils, _in_words(fight, spoils, cast.seat(spoils.holder_id))) for spoils in offers]


def usual(fight: Fight, cast: Cast, victor: Army, held_by: int | None) -> Spoils:
    order, winners = fight.order, [fighter.seat for fighter in fight.sides[victor].fighters]
    renown = {seat.pk: USUAL_RENOWN for seat in winners}
    intended = [cast.seats[order.holder_id]] if order.holder_id else []
    own_house_first = sorted(winners, key=lambda seat: seat.house != order.house)
    takers = [seat for seat in (*intended, *own_house_first) if not seat.retired]
    met = list(objectives(order)) if victor is Army.ATTACK else []
    if victor is Army.ATTACK and takers:
        return Spoils(victor, takers[0].pk, renown, met=met)
    return Spoils(victor, held_by, renown, leaves_the_land=True, met=met)


def _in_words(fight: Fight, spoils: Spoils, holder: Seat | None) -> str:
    order = fight.order
    if spoils.victor is Army.DEFENCE:
        words = f"{holder} holds {order.region}" if holder else f"{order.house} is driven off"
    elif spoils.leaves_the_land:
        words = f"{order.house} wins, with nobody to hold {order.region}"
    else:
        words = f"{order.house} takes {order.region} for {holder}"
    if spoils.met:
        words += f"; {'every objective' if len(spoils.met) > 1 else 'its other objective'} met"
    if spoils.renown:
        words += f"; {USUAL_RENOWN} renown{' each' if len(spoils.renown) > 1 else ''}"
    return words
