from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from campaign.rules.banners import Custody


class Army(IntEnum):
    ATTACK = 0
    DEFENCE = 1

    @property
    def label(self) -> str:
        return self.name.lower()


class LordBonus(StrEnum):
    PER_LORD = "per_lord"
    PER_BANNER = "per_banner"


@dataclass(frozen=True)
class Bonus:
    """What one player adds as a Banner Lord, or why they add nothing."""

    points: int = 0
    denied: str = ""
    can_overrule: bool = False


@dataclass(frozen=True)
class TallyLine:
    label: str
    points: int


@dataclass(frozen=True)
class Force:
    banners: int
    lords: Sequence[tuple[str, Bonus]] = ()
    extras: Sequence[TallyLine] = ()


def lord_bonus(
    banners: Sequence[Custody], ruling: LordBonus, *, in_person: bool, held: str, occupied: str
) -> Bonus:
    """`banners` are those that the player has committed here."""
    own = banners.count(Custody.KEPT)
    if held:
        return Bonus(denied=f"held ({held})")
    if occupied:
        return Bonus(denied=occupied, can_overrule=in_person and own > 0)
    if not in_person:
        return Bonus(denied="not there in person")
    if not own:
        return Bonus(denied="no banner of their own")
    return Bonus(own if ruling is LordBonus.PER_BANNER else 1)


def tally(forces: Sequence[Force], army: Army, initiative: Army | None = None) -> list[TallyLine]:
    """One side's points, line by line. `initiative` is set only where Control gave it."""
    force, enemy = forces[army], forces[1 - army]
    lines = [TallyLine("Attacker", 1) if army is Army.ATTACK else TallyLine("Defender", 2)]
    if initiative is army:
        lines.append(TallyLine("Initiative, given by Control", 1))
    elif initiative is None and force.banners < enemy.banners:
        lines.append(TallyLine("Initiative, for fewer banners", 1))
    if (times := force.banners // max(enemy.banners, 1)) > 1:
        lines.append(TallyLine(f"{force.banners} banners against {enemy.banners}", times - 1))
    for name, bonus in force.lords:
        label = f"No bonus for {name}: {bonus.denied}" if bonus.denied else f"Banner Lord: {name}"
        lines.append(TallyLine(label, bonus.points))
    return [*lines, *force.extras]
