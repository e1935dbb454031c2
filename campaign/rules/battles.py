from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from campaign.rules.banners import Custody

MAX_OBJECTIVES = 9
NO_BANNER = "no banner of their own"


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
    # What to say instead until the verdict, where the label would be said too soon.
    while_open: str = ""


@dataclass(frozen=True)
class Force:
    banners: int
    lords: Sequence[tuple[str, Bonus]] = ()
    extras: Sequence[TallyLine] = ()


@dataclass(frozen=True)
class Presence:
    """Whether a lord's character is at a battle, and how that is known. It names no place (P2)."""

    in_person: bool
    reason: str
    is_controls_word: bool = False


class PlacedBy(StrEnum):
    """How a character comes to be where they are (P1, P3), as the start of a reason."""

    PAPERS = "their papers put them"
    JOUST = "their joust puts them"
    STAYED = "with no papers, they are still"


def presence(
    army: Army, said: bool | None, place: int | None, needed: int | None, placing: PlacedBy
) -> Presence:
    """`needed` is the target for a defender, and the base for an attacker (B8)."""
    if said is not None:
        return Presence(said, "Control says so", is_controls_word=True)
    if place is None:
        return Presence(False, "their place is not known")
    if needed is None:
        return Presence(False, "the order names no base")
    if place != needed:
        return Presence(False, f"{placing} elsewhere")
    return Presence(True, f"{placing} at the {'base' if army is Army.ATTACK else 'target'}")


def of_the_order(objectives: Sequence[str], *, is_infiltrating: bool) -> list[TallyLine]:
    """What an order adds to its own attack (B9). `objectives` are those after the first."""
    lines = [TallyLine("Infiltrating", 2)] if is_infiltrating else []
    for words in objectives:
        lines.append(TallyLine(f"Objective: {words}" if words else "Another objective", -1))
    return lines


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
        return Bonus(denied=NO_BANNER)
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
        why_not = f"brought {NO_BANNER}" if bonus.denied == NO_BANNER else bonus.denied
        label = f"No bonus for {name}: {why_not}" if why_not else f"Banner Lord: {name}"
        awaited = f"{name} has yet to bring a banner of their own"
        lines.append(TallyLine(label, bonus.points, awaited if bonus.denied == NO_BANNER else ""))
    return [*lines, *force.extras]
