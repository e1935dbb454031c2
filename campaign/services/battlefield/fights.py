"""A battle's rows, run through the rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.models import Battle, Commitment, Enlistment, Occupation, Order
from campaign.rules import battles
from campaign.rules.banners import Custody
from campaign.rules.battles import Army, Bonus, Force, LordBonus, TallyLine
from campaign.services.cast import Cast, Seat


@dataclass(frozen=True)
class Fighter:
    seat: Seat
    army: Army
    banners: list[Commitment]
    in_person: bool
    summoned: bool
    bonus: Bonus
    is_holder: bool = False


@dataclass(frozen=True)
class Camp:
    """One side of a battle."""

    army: Army
    fighters: list[Fighter]
    tally: list[TallyLine]

    @property
    def banners(self) -> list[Commitment]:
        return [banner for fighter in self.fighters for banner in fighter.banners]

    @property
    def points(self) -> int:
        return sum(line.points for line in self.tally)


@dataclass(frozen=True)
class Fight:
    battle: Battle
    order: Order
    sides: list[Camp]
    victor: Army | None = None
    initiative: Army | None = None

    def __str__(self) -> str:
        return str(self.battle)

    @property
    def is_open(self) -> bool:
        return self.victor is None

    @property
    def fighters(self) -> dict[int, Fighter]:
        return {fighter.seat.pk: fighter for side in self.sides for fighter in side.fighters}

    @property
    def summoned(self) -> list[Fighter]:
        return [fighter for fighter in self.sides[Army.DEFENCE].fighters if fighter.summoned]

    @classmethod
    def of(cls, battle: Battle, cast: Cast, occupied: Mapping[int, Occupation]) -> "Fight":
        return (
            _closed(battle, cast) if hasattr(battle, "verdict") else _open(battle, cast, occupied)
        )


def _closed(battle: Battle, cast: Cast) -> Fight:
    fighters = [
        Fighter(
            cast.seats[part.player_id],
            Army(part.army),
            _carried(battle, part.player_id),
            part.in_person,
            part.summoned,
            Bonus(part.bonus),
        )
        for part in battle.verdict.parts.all()
    ]
    tallies = [[TallyLine(*line) for line in lines] for lines in battle.verdict.tally]
    sides = [Camp(army, _of(army, fighters), tallies[army]) for army in Army]
    return Fight(battle, battle.order, sides, victor=Army(battle.verdict.victor))


def _open(battle: Battle, cast: Cast, occupied: Mapping[int, Occupation]) -> Fight:
    holder = cast.lands[battle.order.region_id].holder_id
    places = {pk: row for pk, row in battle.enlisted.items() if row.joined or pk == holder}
    if holder:
        places = {holder: Enlistment(army=Army.DEFENCE)} | places
    ruling = LordBonus(cast.campaign.lord_bonus)

    def fighter(seat: Seat, place: Enlistment) -> Fighter:
        banners = _carried(battle, seat.pk)
        custodies = [Custody(banner.custody) for banner in banners]
        occupation = None if place.bonus_allowed else occupied.get(seat.pk)
        bonus = battles.lord_bonus(
            custodies,
            ruling,
            in_person=place.in_person,
            held=seat.held,
            occupied=occupation.reason if occupation else "",
        )
        army = Army.ATTACK if place.army == Army.ATTACK else Army.DEFENCE
        is_holder = seat.pk == holder and army is Army.DEFENCE
        is_called = is_holder or place.named_by_control or Custody.KEPT in custodies
        summoned = army is Army.DEFENCE and is_called
        return Fighter(seat, army, banners, place.in_person, summoned, bonus, is_holder)

    fighters = [fighter(cast.seats[pk], place) for pk, place in places.items()]
    forces = [
        Force(
            sum(len(one.banners) for one in _of(army, fighters)),
            [(str(one.seat), one.bonus) for one in _of(army, fighters)],
            [TallyLine(row.reason, row.points) for row in battle.extras.all() if row.army == army],
        )
        for army in Army
    ]
    given = [None, *(row.army for row in battle.initiatives.all())][-1]
    initiative = None if given is None else Army(given)
    sides = [Camp(a, _of(a, fighters), battles.tally(forces, a, initiative)) for a in Army]
    return Fight(battle, battle.order, sides, initiative=initiative)


def _carried(battle: Battle, player_id: int) -> list[Commitment]:
    return [row for row in battle.committed if row.carrier_id == player_id]


def _of(army: Army, fighters: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.army is army]
