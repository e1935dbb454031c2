"""A rider's sheet (T1), and the tests and damage that follow from it (T5 to T8)."""

from dataclasses import dataclass

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import Pool
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import DamageRank
from jousts.rules.tilt.test import Test

NAME_LENGTH = 80
SEAT_TARGETS = {1: 9, 2: 12, 3: 15, 4: 18}


@dataclass(frozen=True)
class Limit:
    label: str
    least: int
    most: int


RANKS = ("fighting", "animal_handling", "endurance")
LIMITS = {
    "fighting": Limit("Fighting", 1, 10),
    "spears": Limit("Spears", 0, 10),
    "animal_handling": Limit("Animal Handling", 1, 10),
    "ride": Limit("Ride", 0, 10),
    "endurance": Limit("Endurance", 1, 10),
    "strength": Limit("Strength", 0, 10),
    "armour": Limit("Armour", 0, 20),
    "fighting_mod": Limit("Fighting modifier", -20, 20),
    "passive_mod": Limit("Passive modifier", -20, 20),
    "seat_mod": Limit("Seat modifier", -20, 20),
    "damage_mod": Limit("Damage modifier", -20, 20),
    "health_mod": Limit("Health modifier", -20, 20),
}
SPECIALTIES = {"spears": "fighting", "ride": "animal_handling"}


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str = ""
    fighting: int
    spears: int = 0
    animal_handling: int
    ride: int = 0
    endurance: int
    strength: int = 0
    armour: int = 0
    fighting_mod: int = 0
    passive_mod: int = 0
    seat_mod: int = 0
    damage_mod: int = 0
    health_mod: int = 0

    def __post_init__(self) -> None:
        for field, limit in LIMITS.items():
            if not limit.least <= (given := getattr(self, field)) <= limit.most:
                sentence = f"{limit.label} is from {limit.least} to {limit.most}, not {given}."
                raise Refusal(sentence, clause="T1", field=field)
        for field, rank in SPECIALTIES.items():
            if getattr(self, field) > (most := getattr(self, rank)):
                sentence = (
                    f"{LIMITS[field].label} is at most {LIMITS[rank].label}, which is {most}."
                )
                raise Refusal(sentence, clause="T1", field=field)

    @property
    def health(self) -> int:
        return max(3 * self.endurance + self.health_mod, 1)

    @property
    def passive(self) -> int:
        return 4 * self.animal_handling + self.ride + self.passive_mod

    def base(self, damage_rank: DamageRank) -> int:
        rank = {
            DamageRank.HIGHER: max(self.animal_handling, self.fighting),
            DamageRank.ANIMAL_HANDLING: self.animal_handling,
            DamageRank.FIGHTING: self.fighting,
        }[damage_rank]
        return max(self.strength + rank + self.damage_mod, 0)

    def wound(self, base: int, degrees: int) -> int:
        """What a strike takes from this rider."""
        return max(base * degrees - self.armour, 0)

    @property
    def strike_pool(self) -> Pool:
        """The lance's training costs a specialty die, or a kept die if there is none."""
        if self.spears:
            return Pool(self.fighting + self.spears - 1, self.fighting)
        return Pool(self.fighting, max(self.fighting - 1, 1))

    @property
    def seat_pool(self) -> Pool:
        return Pool(self.animal_handling + self.ride, self.animal_handling)

    @property
    def breath_pool(self) -> Pool:
        return Pool(self.endurance, self.endurance)

    def strike_test(self, manoeuvre: Manoeuvre, opponent: "Sheet", theirs: Manoeuvre) -> Test:
        target = opponent.passive + theirs.passive
        return Test(self.strike_pool, target, self.fighting_mod + manoeuvre.fighting)

    def seat_test(self, manoeuvre: Manoeuvre, degrees: int) -> Test:
        return Test(self.seat_pool, SEAT_TARGETS[degrees], self.seat_mod + manoeuvre.seat)

    def breath_test(self) -> Test:
        return Test(self.breath_pool, target=0)
