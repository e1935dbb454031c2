"""What a pass decides (T9)."""

from dataclasses import dataclass
from enum import Enum

from jousts.rules.sides import Pair, Side, higher, pair
from jousts.rules.tilt.run import Run


class Ground(Enum):
    """Each is a line of T9, whether it ends the tilt, and how it is announced."""

    FELLED = 1, True, "{loser} is at 0 Health, so {victor} wins."
    BOTH_FELLED_STRIKES = 2, True, "Both are at 0 Health, and {victor} wins on strikes."
    BOTH_FELLED_DEGREES = 2, True, "Both are at 0 Health, and {victor} wins on degrees."
    BOTH_FELLED_TOTAL = 2, True, "Both are at 0 Health, and {victor} wins on the Fighting total."
    DRAWN = 2, True, "Both are at 0 Health with nothing between them, so it is a draw."
    UNHORSED = 3, True, "{loser} is unhorsed, so {victor} wins."
    PASSES_REMAIN = 4, False, "Passes remain, so they ride on."
    STRIKES = 5, True, "{victor} wins the count, with more strikes."
    DEGREES = 5, True, "Strikes are level, and {victor} wins the count, with more degrees."
    LEVEL_COUNT = 6, False, "The count is level, so they ride a final pass."
    TOTAL = 7, True, "The count is still level, and {victor} wins on the Fighting total."
    LEVEL_TOTALS = 7, False, "The count and the Fighting totals are level, so they ride another."

    def __init__(self, line: int, ends_tilt: bool, announcement: str) -> None:
        self.line = line
        self.ends_tilt = ends_tilt
        self.announcement = announcement


@dataclass(frozen=True)
class PassVerdict:
    ground: Ground
    victor: Side | None = None

    @property
    def line(self) -> int:
        return self.ground.line

    @property
    def ends_tilt(self) -> bool:
        return self.ground.ends_tilt

    def sentence(self, names: Pair[str]) -> str:
        if self.victor is None:
            return self.ground.announcement
        victor, loser = names[self.victor], names[self.victor.other]
        return self.ground.announcement.format(victor=victor, loser=loser)


def judge(runs: Pair[Run], passes_left: int) -> PassVerdict:
    """`passes_left` counts regular passes: 0 after the last, and less after a final pass."""
    standing = pair(lambda side: int(runs[side].health_before_breath > 0))
    seated = pair(lambda side: int(not runs[side].is_unhorsed))
    strikes = pair(lambda side: runs[side].count.strikes)
    degrees = pair(lambda side: runs[side].count.degrees)
    totals = pair(lambda side: runs[side].total)

    if not any(standing):
        measures = {
            Ground.BOTH_FELLED_STRIKES: strikes,
            Ground.BOTH_FELLED_DEGREES: degrees,
            Ground.BOTH_FELLED_TOTAL: totals,
        }
        return _first_to_part_them(measures, otherwise=Ground.DRAWN)
    measures = {Ground.FELLED: standing, Ground.UNHORSED: seated}
    if passes_left > 0:
        return _first_to_part_them(measures, otherwise=Ground.PASSES_REMAIN)
    measures |= {Ground.STRIKES: strikes, Ground.DEGREES: degrees}
    if passes_left == 0:
        return _first_to_part_them(measures, otherwise=Ground.LEVEL_COUNT)
    return _first_to_part_them(measures | {Ground.TOTAL: totals}, otherwise=Ground.LEVEL_TOTALS)


def _first_to_part_them(measures: dict[Ground, Pair[int]], otherwise: Ground) -> PassVerdict:
    for ground, scores in measures.items():
        if (victor := higher(scores)) is not None:
            return PassVerdict(ground, victor)
    return PassVerdict(otherwise)
