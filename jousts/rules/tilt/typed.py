"""A roll as someone types it at the table."""

import re
import unicodedata

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import FACES, Pool, Roll

MARKED_SUM = re.compile(r"(?:=|sum)\s*([0-9]{1,3})")
DIGITS = re.compile(r"[0-9][0-9\s,;.+/-]*")


def read_roll(typed: str, pool: Pool) -> Roll:
    """Faces (`6 5 4 4`, `6,5,4,4`, `6544`) or the kept dice's sum (`19`, `=19`)."""
    roll = _read(unicodedata.normalize("NFKC", typed).casefold().strip().strip("[]() "), pool)
    pool.check(roll)
    return roll


def _read(typed: str, pool: Pool) -> Roll:
    if marked := MARKED_SUM.fullmatch(typed):
        return Roll(kept_sum=int(marked[1]))
    if not DIGITS.fullmatch(typed):
        raise pool.refusal("That is not a roll." if typed else "Nothing was typed.")
    numbers = re.findall("[0-9]+", typed)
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
        raise Refusal(
            f"{number} could be two faces or their sum. "
            f"Type {faces[0]} {faces[1]} for the faces, or ={number} for the sum.",
            clause="T2",
            field="roll",
        )
    return Roll(faces)


def _faces(numbers: list[str], pool: Pool) -> tuple[int, ...]:
    """A big handful can be typed in groups, as `6544 3321`. But `12 + 2` is not three faces."""
    if max(map(len, numbers)) == 2:
        raise pool.refusal(f"A die cannot show {max(numbers, key=len)}.")
    return tuple(map(int, "".join(numbers)))
