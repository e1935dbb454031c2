"""What a typed or pasted roll means.

The roll that is due is known. So every way of reading the line's numbers as its dice, their sum,
its modifier and its total is tried. The line is taken only if all that fit come to the same.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import FACES, Roll
from jousts.rules.tilt.test import RollResult, Test
from jousts.rules.tilt.written import Number, take_apart

MAX_LENGTH = 200
# No sum has more digits, so a longer number is faces typed without their spaces.
DIGITS_IN_A_SUM = 2


@dataclass(frozen=True)
class Reading:
    result: RollResult
    # A modifier in the line that is not this roll's. It may be wrongly remembered.
    wrong_modifier: int | None = None


def read_roll(typed: str, test: Test) -> Roll:
    """Faces (`6 5 4 4`, `6544`), the kept dice's sum (`19`, `=19`), or a roll as it was posted."""
    if len(typed) > MAX_LENGTH:
        raise test.pool.refusal("That is not a roll.")
    if not typed.strip():
        raise test.pool.refusal("Nothing was typed.")
    line = TypedLine(typed, test)
    readings = [*line.as_dice(), *line.as_a_sum()]
    sound = [reading for reading in readings if reading.wrong_modifier is None]
    if not sound:
        raise line.fault(readings)
    # A modifier that is wrongly remembered is still no die. But a dash mostly just parts faces.
    is_from_memory = test.modifier and not line.notation
    doubts = [one for one in readings if is_from_memory and (one.wrong_modifier or 0) > 0]
    best = max(sound, key=lambda reading: len(reading.result.roll.faces)).result
    for other in (reading.result for reading in (*sound, *doubts)):
        if other.kept_sum != best.kept_sum:
            raise _query(line.which(best, other))
    return best.roll


def modifier_in(typed: str) -> int | None:
    """What the line's notation adds, if it has any notation."""
    notation = take_apart(typed).notation
    return notation.modifier if notation else None


class TypedLine:
    """A line's numbers, and the ways in which they can be this roll."""

    def __init__(self, typed: str, test: Test) -> None:
        written = take_apart(typed)
        self.notation, self.numbers, self.is_bare = (
            written.notation,
            written.numbers,
            written.is_bare,
        )
        self.test, self.pool = test, test.pool
        self.is_of_other_dice = self.notation is not None and self.notation.pool != self.pool
        # A roller's total has its own modifier in it, whatever this roll's is.
        self.added = self.notation.modifier if self.notation else 0
        if self.notation and self.notation.sides != len(FACES):
            raise self.pool.refusal(f"Those dice have {self.notation.sides} sides.")
        # Why a list that has the right number of dice was turned down.
        self.faults: list[Refusal] = []

    def as_dice(self) -> Iterator[Reading]:
        for start, end in self._lists_of_dice():
            others = [*self.numbers[:start], *self.numbers[end:]]
            if result := self._result(_faces(self.numbers[start:end]), others):
                try:
                    yield self._checked(result, others)
                except Refusal as fault:
                    self.faults.append(fault)

    def as_a_sum(self) -> Iterator[Reading]:
        """Faces speak for themselves, but a sum is only as good as the dice that were added up."""
        if self.is_of_other_dice or any(number.is_dropped for number in self.numbers):
            return
        modifiers = [number for number in self.numbers if self._is_a_modifier(number)]
        amounts = [number for number in self.numbers if number not in modifiers]
        is_announced = any(amount.is_announced for amount in amounts)
        if not is_announced or len(modifiers) > 1 or not all(map(self._stands_alone, amounts)):
            return
        added = self.added or (modifiers[0].value if modifiers else self.test.modifier)
        for kept_sum in self.pool.sums:
            is_all_explained = {one.value for one in amounts} <= {kept_sum, kept_sum + added}
            if is_all_explained and self._is_written_as_the_sum(kept_sum, amounts, modifiers):
                result = self.test.taken(Roll(kept_sum=kept_sum))
                yield Reading(result, self._wrong_modifier(modifiers))

    def which(self, one: RollResult, other: RollResult) -> str:
        """The question to ask, of two readings that differ."""
        last = self.numbers[-1]
        if not one.roll.faces and len(self._values() & {one.kept_sum, other.kept_sum}) == 1:
            with_it, without = sorted(
                (one, other), key=lambda result: result.kept_sum in self._values()
            )
            return (
                f"Does {without.kept_sum} include the {without.kept_sum - with_it.kept_sum:+}? "
                f"Type {with_it.roll} if it does, or {without.roll} if it does not."
            )
        if len(self.numbers) == 1 and self.pool.rolled == DIGITS_IN_A_SUM:
            return (
                f"{last.digits} could be two faces or their sum. "
                f"Type {one.roll} for the faces, or {other.roll} for the sum."
            )
        if last.sign and one.roll.faces:
            return (
                f"Is the last {last.digits} a die or the modifier? "
                f"Type {one.roll} if it is a die, or ={other.kept_sum} if it is the modifier."
            )
        return f"That can be read in two ways. Type {one.roll}, or ={other.kept_sum}."

    def fault(self, unsound: Sequence[Reading]) -> Refusal:
        """What is most likely to be wrong with a line that has no reading."""
        if self.faults:
            return self.faults[0]
        if unsound:
            expected = f"{self.test.modifier:+}" if self.test.modifier else "no modifier"
            wrong = unsound[0].wrong_modifier
            return _query(f"This roll has {expected}, not {wrong:+}. Give the dice without it.")
        longest = max(self._runs(), key=len, default=())
        if not longest or self._is_a_modifier(longest[0]):
            return self.pool.refusal("That is not a roll.")
        if self.notation and self.is_of_other_dice:
            return self.pool.refusal(f"That is {self.notation.described}.")
        try:
            if len(longest) > 1 or len(longest[0].digits) > DIGITS_IN_A_SUM:
                self.pool.check(Roll(_faces(longest) or tuple(int(one.digits) for one in longest)))
            elif not longest[0].is_announced:
                return self.pool.refusal(f"That does not say that {longest[0].digits} was rolled.")
            else:
                self.pool.check(Roll(kept_sum=self.numbers[-1].value - self.added))
        except Refusal as fault:
            return fault
        return self.pool.refusal("Those numbers do not agree with each other.")

    def _values(self) -> set[int]:
        return {number.value for number in self.numbers}

    def _runs(self) -> list[list[Number]]:
        """The numbers, parted wherever there are words."""
        runs: list[list[Number]] = []
        for number in self.numbers:
            if number.follows_words or not runs:
                runs.append([])
            runs[-1].append(number)
        return runs

    def _lists_of_dice(self) -> Iterator[tuple[int, int]]:
        """Each stretch of the numbers that is written as one list, and is no part of a longer."""
        edges = [at for at in range(len(self.numbers) + 1) if self._can_part_at(at)]
        for start, end in combinations(edges, 2):
            first, *rest = self.numbers[start:end]
            is_one_list = not any(number.follows_words for number in rest)
            # "6+5+4" is a list, but "6, 5, 4 +2" ends in a modifier. So does "kept dice 2 +1".
            if any(number.sign for number in rest):
                is_one_list &= len({number.gap for number in rest}) == 1
                is_one_list &= not first.gap.endswith("keptdice")
            is_a_list = rest or (first.is_announced and not self._is_an_amount(first))
            if is_one_list and is_a_list and not first.sign:
                yield start, end

    def _is_an_amount(self, number: Number) -> bool:
        """A short number is no list of faces after "=", or if it is all that a roller gave."""
        if number.gap.endswith("="):
            return len(number.digits) <= DIGITS_IN_A_SUM
        is_all_of_a_post = len(self.numbers) == 1 and bool(self.notation or not self.is_bare)
        return is_all_of_a_post and len(number.digits) == DIGITS_IN_A_SUM

    def _can_part_at(self, at: int) -> bool:
        """Two numbers that could both be faces, with only a space or a comma between, cannot."""
        if at in (0, len(self.numbers)):
            return True
        before, after = self.numbers[at - 1], self.numbers[at]
        is_plain = not after.gap.strip(",;./") and before.is_dropped is after.is_dropped
        return not (is_plain and before.could_be_a_face and after.could_be_a_face)

    def _result(self, faces: tuple[int, ...], others: Sequence[Number]) -> RollResult | None:
        """If these can be all the dice, or those that were kept."""
        dropped = tuple(number.value for number in others if number.is_dropped)
        # The kept dice alone could be a slip, so something else must bear them out.
        is_borne_out = len(faces) == self.pool.kept > 1 and others and not dropped
        with suppress(Refusal):
            if len(faces) == self.pool.rolled:
                return self.test.taken(Roll(faces))
            if dropped and len(faces) == self.pool.kept:
                return self.test.taken(Roll(faces + dropped))
            if is_borne_out and not self.is_of_other_dice and set(faces) <= set(FACES):
                return self.test.taken(Roll(kept_sum=sum(faces)))
        return None

    def _checked(self, result: RollResult, others: Sequence[Number]) -> Reading:
        """Every other number must be a dropped die, the modifier, the sum or the total."""
        roll, test = result.roll, self.test
        dropped = [number.value for number in others if number.is_dropped]
        if dropped and sorted(dropped) != sorted(result.dropped):
            raise _query(
                f"This roll is {self.pool}, the highest. Type {roll} if those are the faces."
            )
        modifiers = [one for one in others if self._is_a_modifier(one)]
        totals = {result.kept_sum, result.total, result.kept_sum + self.added}
        totals |= {result.kept_sum + one.value for one in modifiers}
        if self.notation and self.notation.pool and roll.faces:
            # It may have kept other dice than this roll does.
            by_the_roller = sum(sorted(roll.faces, reverse=True)[: self.notation.pool.kept])
            totals |= {by_the_roller, by_the_roller + self.added}
        for number in others:
            is_a_total = number.value in totals and self._stands_alone(number)
            if not (number.is_dropped or number in modifiers or is_a_total):
                in_all = f", or {result.total} with the {test.modifier:+}" if test.modifier else ""
                raise _query(
                    f"The kept dice come to {result.kept_sum}{in_all}, not {number.value}. "
                    f"Type {roll} if the dice are right."
                )
        if len(modifiers) > 1:
            raise self.pool.refusal("That has more than one modifier.")
        return Reading(result, self._wrong_modifier(modifiers))

    def _is_a_modifier(self, number: Number) -> bool:
        """A total can be negative too, where it follows "=", a colon or the notation."""
        announces_a_total = number.gap.rstrip("-[(").endswith(("=", ":", "@", "total", "rolled"))
        is_a_total = number.sign == "-" and announces_a_total and "mod" not in number.gap
        return bool(number.sign) and not is_a_total

    def _wrong_modifier(self, modifiers: Sequence[Number]) -> int | None:
        right = {self.test.modifier, self.added or self.test.modifier}
        return next((one.value for one in modifiers if one.value not in right), None)

    def _stands_alone(self, amount: Number) -> bool:
        at = next(at for at, number in enumerate(self.numbers) if number is amount)
        return self._can_part_at(at) and self._can_part_at(at + 1)

    def _is_written_as_the_sum(
        self, kept_sum: int, amounts: Sequence[Number], modifiers: Sequence[Number]
    ) -> bool:
        """A lone amount fits both as the sum and as the total, unless the line says which."""
        values = {amount.value for amount in amounts}
        for before, after in zip(self.numbers, self.numbers[1:], strict=False):
            if after in modifiers and after.gap.lstrip(")]}") == after.sign:
                return before.value == kept_sum
        if modifiers:
            return True
        if self.notation:
            return kept_sum + self.added in values
        return kept_sum in values or not self.is_bare


def _faces(numbers: Sequence[Number]) -> tuple[int, ...]:
    """A big handful can be typed in groups, as `6544 3321`. But `12 2` is not three faces."""
    if len(numbers) > 1 and max(len(number.digits) for number in numbers) == DIGITS_IN_A_SUM:
        return ()
    return tuple(int(digit) for number in numbers for digit in number.digits)


def _query(sentence: str) -> Refusal:
    return Refusal(sentence, clause="T2", field="roll")
