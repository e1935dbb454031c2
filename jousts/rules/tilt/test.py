"""A test of a rider's ability (T2), before and after the dice fall."""

from dataclasses import dataclass

from jousts.rules.tilt.dice import Pool, Roll

MAX_DEGREES = 4
MARGIN_A_DEGREE = 5
CRITICAL_SHORTFALL = 5


@dataclass(frozen=True)
class Test:
    pool: Pool
    target: int
    modifier: int = 0

    def degrees(self, total: int) -> int:
        """A failure has none."""
        if total < self.target:
            return 0
        return min(1 + (total - self.target) // MARGIN_A_DEGREE, MAX_DEGREES)

    def taken(self, roll: Roll) -> "RollResult":
        self.pool.check(roll)
        return RollResult(self, roll)


@dataclass(frozen=True)
class RollResult:
    test: Test
    roll: Roll

    @property
    def kept(self) -> list[int]:
        """Highest first. Empty, like `dropped`, when only the sum was given."""
        return sorted(self.roll.faces, reverse=True)[: self.test.pool.kept]

    @property
    def dropped(self) -> list[int]:
        return sorted(self.roll.faces, reverse=True)[self.test.pool.kept :]

    @property
    def kept_sum(self) -> int:
        return self.roll.kept_sum or sum(self.kept)

    @property
    def total(self) -> int:
        return self.kept_sum + self.test.modifier

    @property
    def degrees(self) -> int:
        return self.test.degrees(self.total)

    @property
    def is_success(self) -> bool:
        return self.degrees > 0

    @property
    def arithmetic(self) -> str:
        """Such as "18 + 2 = 20"."""
        if not (modifier := self.test.modifier):
            return str(self.total)
        sum_ = f"{self.kept_sum} {'+' if modifier > 0 else '-'} {abs(modifier)} = {self.total}"
        return sum_.replace("-", "−")

    @property
    def is_critical_failure(self) -> bool:
        return self.test.target - self.total >= CRITICAL_SHORTFALL
