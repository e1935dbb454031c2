"""A battle's rows, run through the rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from campaign.models import Battle, Commitment, Enlistment, Order
from campaign.models.rounds import Occupied
from campaign.rules import battles
from campaign.rules.banners import Custody
from campaign.rules.battles import Army, Bonus, Force, LordBonus, PlacedBy, Presence, TallyLine
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast, Seat


@dataclass(frozen=True, kw_only=True)
class Fighter:
    seat: Seat
    army: Army
    banners: list[Commitment]
    presence: Presence
    summoned: bool
    # The person, to the table. It gives no bonus (B7). None where nobody has said.
    came: bool | None
    bonus: Bonus
    is_holder: bool = False

    def __str__(self) -> str:
        return str(self.seat)

    @property
    def in_person(self) -> bool:
        return self.presence.in_person


@dataclass(frozen=True)
class Camp:
    """One side of a battle."""

    army: Army
    fighters: list[Fighter]
    tally: list[TallyLine]

    def __str__(self) -> str:
        """It does not say whose the banners are, since a loan may still be secret."""
        return f"{listed(self.fighters)}, with {counted(len(self.banners), 'banner')}"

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
    def line_up(self) -> list[str]:
        """What revealing it tells the hall."""
        return [f"The {camp.army.label}: {camp}." for camp in self.sides]

    @property
    def summoned(self) -> list[Fighter]:
        return [fighter for fighter in self.sides[Army.DEFENCE].fighters if fighter.summoned]


def closed(battle: Battle, cast: Cast) -> Fight:
    """A void battle is shown with the victor that it last had."""
    result = battle.result
    assert result is not None
    return fought_by(battle, cast, Army(result.before_any_void().side or 0))


def fought_by(battle: Battle, cast: Cast, victor: Army) -> Fight:
    """From its verdict, which has the tally and who took part."""
    verdict = battle.verdict
    fighters = [
        Fighter(
            seat=cast.seats[part.player_id],
            army=Army(part.army),
            banners=_carried(battle, part.player_id),
            presence=Presence(part.in_person, reason="", is_controls_word=True),
            summoned=part.summoned,
            came=part.in_person if part.came is None else part.came,
            bonus=Bonus(part.bonus),
        )
        for part in verdict.parts.all()
    ]
    tallies = [[TallyLine(*line) for line in lines] for lines in verdict.tally]
    sides = [Camp(army, _of(army, fighters), tallies[army]) for army in Army]
    return Fight(battle, battle.order, sides, victor=victor)


@dataclass
class RoundFights:
    """A round's battles are read together, since a lord is in person at only one (B8)."""

    battles: list[Battle]
    cast: Cast
    occupied: Mapping[int, Occupied]
    places: Mapping[int, int]
    # The players who have papers in for this round.
    papers: Collection[int]

    def read(self) -> dict[int, Fight]:
        return {
            battle.pk: closed(battle, self.cast)
            if hasattr(battle, "verdict")
            else self._open(battle)
            for battle in self.battles
        }

    def _open(self, battle: Battle) -> Fight:
        enlisted = self._enlisted(battle)
        has_roll_call = any(self._marked(place) is not None for place in enlisted.values())
        fighters = [
            self._fighter(battle, pk, place, has_roll_call=has_roll_call)
            for pk, place in enlisted.items()
        ]
        forces = [
            Force(
                sum(len(one.banners) for one in _of(army, fighters)),
                [(str(one.seat), one.bonus) for one in _of(army, fighters)],
                _extras(battle, army),
            )
            for army in Army
        ]
        given = [None, *(row.army for row in battle.initiatives.all())][-1]
        initiative = None if given is None else Army(given)
        sides = [Camp(a, _of(a, fighters), battles.tally(forces, a, initiative)) for a in Army]
        return Fight(battle, battle.order, sides, initiative=initiative)

    def _holder(self, battle: Battle) -> int | None:
        return self.cast.lands[battle.order.region_id].holder_id

    def _enlisted(self, battle: Battle) -> dict[int, Enlistment]:
        holder = self._holder(battle)
        places = {pk: row for pk, row in battle.enlisted.items() if row.joined or pk == holder}
        return {holder: Enlistment(army=Army.DEFENCE)} | places if holder else places

    def _fighter(
        self, battle: Battle, pk: int, place: Enlistment, *, has_roll_call: bool
    ) -> Fighter:
        seat, banners = self.cast.seats[pk], _carried(battle, pk)
        custodies = [Custody(banner.custody) for banner in banners]
        presence = self._presence(battle, pk, place)
        if presence.in_person and not presence.is_controls_word and self._where[pk] != battle:
            presence = Presence(False, f"they are at {self._where[pk]}")
        occupation = None if place.bonus_allowed else self.occupied.get(pk)
        bonus = battles.lord_bonus(
            custodies,
            LordBonus(self.cast.campaign.lord_bonus),
            in_person=presence.in_person,
            held=seat.held,
            occupied=occupation.reason if occupation else "",
        )
        is_defending = place.army == Army.DEFENCE
        is_holder = is_defending and pk == self._holder(battle)
        is_named = is_holder or place.named_by_control
        came = self._marked(place)
        # With nobody marked, Control may only have forgotten.
        if came is None and has_roll_call and is_named:
            came = False
        return Fighter(
            seat=seat,
            army=Army.DEFENCE if is_defending else Army.ATTACK,
            banners=banners,
            presence=presence,
            summoned=is_defending and (is_named or Custody.KEPT in custodies),
            came=came,
            bonus=bonus,
            is_holder=is_holder,
        )

    def _marked(self, place: Enlistment) -> bool | None:
        """Whether Control has said that they came to the table."""
        if place.came is not None:
            return place.came
        # With no papers in the campaign, Control marks as in person whoever is at the table.
        return True if place.in_person and not self.places else None

    def _presence(self, battle: Battle, pk: int, place: Enlistment) -> Presence:
        """At this battle alone."""
        army = Army.DEFENCE if place.army == Army.DEFENCE else Army.ATTACK
        needed = battle.order.region_id if army is Army.DEFENCE else battle.order.base_id
        said = place.in_person if place.in_person or place.elsewhere else None
        return battles.presence(army, said, self.places.get(pk), needed, self._placing(pk))

    def _placing(self, pk: int) -> PlacedBy:
        if pk in self.occupied and self.occupied[pk].venue.pk == self.places.get(pk):
            return PlacedBy.JOUST
        return PlacedBy.PAPERS if pk in self.papers else PlacedBy.STAYED

    @cached_property
    def _where(self) -> dict[int, Battle]:
        """Each lord's one battle: by Control's word or a verdict, or else where their banner is."""
        claims = []
        for battle in self.battles:
            if hasattr(battle, "verdict"):
                claims += [
                    (0, part.player_id, battle)
                    for part in battle.verdict.parts.all()
                    if part.in_person
                ]
                continue
            for pk, place in self._enlisted(battle).items():
                if (presence := self._presence(battle, pk, place)).in_person:
                    has_own = any(row.custody == Custody.KEPT for row in _carried(battle, pk))
                    claims.append(
                        (0 if presence.is_controls_word else 1 if has_own else 2, pk, battle)
                    )
        where: dict[int, Battle] = {}
        for _, pk, battle in sorted(claims, key=lambda claim: claim[0]):
            where.setdefault(pk, battle)
        return where


def _extras(battle: Battle, army: Army) -> list[TallyLine]:
    order, lines = battle.order, []
    if army is Army.ATTACK:
        lines += battles.of_the_order(order.objectives, is_infiltrating=order.is_infiltrating)
    for row in battle.extras.all():
        if row.army == army:
            then = [one for one in battle.orders.all() if one.action_id < row.action_id][-1].region
            label = row.reason if then == order.region else f"{row.reason} (given for {then})"
            lines.append(TallyLine(label, row.points))
    return lines


def _carried(battle: Battle, player_id: int) -> list[Commitment]:
    return [row for row in battle.committed if row.carrier_id == player_id]


def _of(army: Army, fighters: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.army is army]
