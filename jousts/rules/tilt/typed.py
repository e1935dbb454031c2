"""What a typed roll means. Where it could mean two things, its writer is asked which."""

import re

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import FACES, Pool, Roll
from jousts.rules.tilt.test import Test
from jousts.rules.tilt.written import Written, take_apart

MAX_LENGTH = 200
SIGNED_AT_THE_END = re.compile(r"(?P<dice>.*[0-9])[ ,]*(?P<sign>[+-]) ?(?P<size>[0-9]{1,2})")


def read_roll(typed: str, test: Test) -> Roll:
    """Faces (`6 5 4 4`, `6544`), the kept dice's sum (`19`, `=19`), or a roll as it was posted."""
    pool = test.pool
    if len(typed) > MAX_LENGTH or not (written := take_apart(typed)):
        raise pool.refusal("That is not a roll." if typed.strip() else "Nothing was typed.")
    if written.notation and written.notation.sides != len(FACES):
        raise pool.refusal(f"Those dice have {written.notation.sides} sides.")
    roll = _from_the_dice(written, test) if written.dice else _from_the_total(written, test)
    pool.check(roll)
    if not roll.faces:
        _check_notation(written, pool)
    return roll


def _from_the_total(written: Written, test: Test) -> Roll:
    assert written.total is not None
    total, modifier = written.total, test.modifier
    if written.notation:
        return Roll(kept_sum=total - written.notation.modifier)
    if not (modifier and written.is_called_a_total and total - modifier in test.pool.sums):
        return Roll(kept_sum=total)
    if total not in test.pool.sums:
        return Roll(kept_sum=total - modifier)
    raise _query(
        f"Does {total} include the {modifier:+}? "
        f"Type ={total - modifier} if it does, or ={total} if it does not."
    )


def _from_the_dice(written: Written, test: Test) -> Roll:
    """A last number with a sign before it may be a die, or may be the modifier."""
    signed = SIGNED_AT_THE_END.fullmatch(written.dice)
    if not signed:
        return _without_a_modifier(written, test)
    dice, added = signed["dice"], int(signed["sign"] + signed["size"])
    marks = re.findall("[^0-9]+", dice)
    if written.dropped or not all(signed["sign"] in mark for mark in marks):
        return _with_a_modifier(written, dice, added, test)
    try:
        as_faces = _without_a_modifier(written, test)
    except Refusal:
        # Whichever reading has the right number of dice has the fault that is worth telling.
        if len(marks) + 2 == test.pool.rolled and added != test.modifier:
            raise
        return _with_a_modifier(written, dice, added, test)
    # A modifier that is wrongly remembered is still no die. But a dash mostly just parts faces.
    if test.modifier and written.total is None and (added > 0 or added == test.modifier):
        kept_sum = _kept(dice, test.pool)
        if kept_sum not in (None, test.taken(as_faces).kept_sum):
            raise _query(
                f"Is the last {abs(added)} a die or the modifier? Type {as_faces} if it is a die, "
                f"or ={kept_sum} if it is the modifier."
            )
    return as_faces


def _without_a_modifier(written: Written, test: Test) -> Roll:
    # The kept dice alone could be a slip, so they are taken only with a total to bear them out.
    roll = _only_the_kept(written, written.dice, test.pool) if written.total is not None else None
    return _checked(roll or _roll(written.dice, test.pool), written, test)


def _with_a_modifier(written: Written, dice: str, added: int, test: Test) -> Roll:
    roll = _only_the_kept(written, dice, test.pool) or _roll(dice, test.pool)
    test.pool.check(_with_the_dropped(roll, written))
    if added != test.modifier:
        expected = f"{test.modifier:+}" if test.modifier else "no modifier"
        raise _query(f"This roll has {expected}, not {added:+}. Give the dice without it.")
    return _checked(roll, written, test)


def _checked(shown: Roll, written: Written, test: Test) -> Roll:
    """With the dice that were dropped, once they and the total are seen to be right."""
    roll = _with_the_dropped(shown, written)
    result = test.taken(roll)
    if written.dropped and sorted(written.dropped) != sorted(result.dropped):
        raise _query(f"This roll is {test.pool}, the highest. Type {roll} if those are the faces.")
    if written.total not in (None, result.kept_sum, result.total):
        in_all = f", or {result.total} with the {test.modifier:+}" if test.modifier else ""
        raise _query(
            f"The kept dice come to {result.kept_sum}{in_all}, not {written.total}. "
            f"Type {roll} if the dice are right."
        )
    return roll


def _with_the_dropped(roll: Roll, written: Written) -> Roll:
    if not written.dropped:
        return roll
    return Roll((*(roll.faces or [roll.kept_sum or 0]), *written.dropped))


def _check_notation(written: Written, pool: Pool) -> None:
    """Faces speak for themselves, but a sum is only as good as the dice that were added up."""
    if (
        written.notation
        and (rolled := Pool(written.notation.rolled, written.notation.kept)) != pool
    ):
        raise pool.refusal(f"That is {rolled}.")


def _only_the_kept(written: Written, dice: str, pool: Pool) -> Roll | None:
    """For several dice, where fewer are shown than were rolled."""
    if written.dropped or not 1 < len(re.findall("[0-9]+", dice)) < pool.rolled:
        return None
    kept_sum = _kept(dice, pool)
    return Roll(kept_sum=kept_sum) if kept_sum else None


def _kept(dice: str, pool: Pool) -> int | None:
    """None unless these numbers can be the kept dice, or their sum."""
    numbers = [int(number) for number in re.findall("[0-9]+", dice)]
    if len(numbers) == pool.kept and all(number in FACES for number in numbers):
        return sum(numbers)
    return numbers[0] if len(numbers) == 1 and numbers[0] in pool.sums else None


def _roll(dice: str, pool: Pool) -> Roll:
    numbers = re.findall("[0-9]+", dice)
    if len(numbers) > 1:
        return Roll(_faces(numbers, pool))
    (number,) = numbers
    faces = tuple(map(int, number))
    # No sum has three digits.
    if len(faces) > 2:
        return Roll(faces)
    if len(faces) != pool.rolled or any(face not in FACES for face in faces):
        return Roll(kept_sum=int(number))
    if pool.rolled == 2 and int(number) in pool.sums:
        raise _query(
            f"{number} could be two faces or their sum. "
            f"Type {Roll(faces)} for the faces, or ={number} for the sum."
        )
    return Roll(faces)


def _faces(numbers: list[str], pool: Pool) -> tuple[int, ...]:
    """A big handful can be typed in groups, as `6544 3321`. But `12 2` is not three faces."""
    if max(map(len, numbers)) == 2:
        raise pool.refusal(f"A die cannot show {max(numbers, key=len)}.")
    return tuple(map(int, "".join(numbers)))


def _query(sentence: str) -> Refusal:
    return Refusal(sentence, clause="T2", field="roll")
