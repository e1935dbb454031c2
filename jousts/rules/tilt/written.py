"""The notation and the numbers in a typed or pasted line. `typed` says what they can mean."""

import re
import unicodedata
from dataclasses import dataclass

from jousts.rules.tilt.dice import FACES, Pool

NOTATION = re.compile(
    r"""
    (?<![a-z0-9])(?P<rolled>[0-9]{1,2})
    (?:d(?P<sides>[0-9]{1,3})?(?![0-9]|[a-z]{4,}\b)|(?=k[0-9]))             # 6d6, or the 6 of 6k4
    (?:\ ?\+\ ?(?P<bonus>[0-9]{1,2})b\b                                     # 4d+2b
      |[\ ,]*(?:kh?|b|h|keep(?:\ highest|\ best)?)\ ?(?P<kept>[0-9]{1,2})   # k4
      |\ ?(?:dl?|c|drop(?:\ lowest)?\ )(?P<left_out>[0-9]{1,2}))?           # dl2
    (?P<unknown>[a-z!]+[0-9]*)?
    (?P<added>(?:[+-][0-9]{1,2})+|\ ?[+-]\ ?[0-9]{1,2}(?!\ ?,\ ?[0-9]))?    # +2
    (?![0-9])
    """,
    re.VERBOSE,
)
# Stands where the notation was, once that has been read.
IN_ITS_PLACE = " @ "
# A number after one of these is part of the roll, wherever it stands.
OF_THE_ROLL = "roll|rolls|rolled|got|gets|total|result|sum|dice|dropped|for|of|is"
# A number after one of these is a target or a label.
NOT_OF_THE_ROLL = r"vs?\.?|versus|against|tn|dc|target|passive|beat|needs|pass|round|tilt|bout"
# A number is taken for a sum or a total only after one of these, or after no word at all.
ANNOUNCED = re.compile(rf"(?:^|[:=@]|\b(?:{OF_THE_ROLL}|strike|seat|breath|test))\W*$")
# Each is replaced in turn, so that only the roll's own numbers are left.
TIDYING = [
    # Markdown's and BBCode's emphasis. A die that is struck through was dropped.
    (r"\[/?s\]", "~~"),
    (r"[*`]|\[/?[biu]\]", ""),
    # Links, mentions and tags, whose digits belong to a post or a person.
    (r"\[(?:url|dice)=[^\]]*\]|\[roll[0-9]+\]|https?://\S+|@\w+|^[0-9]+#", " "),
    # Some rollers say in words, after the modifier, which dice they kept.
    (r"((?:[+-][0-9]+)?),? keeping the highest ([0-9]+) dice(?: only)?", r"k\2\1"),
    (r"((?:[+-][0-9]+)?),? dropping the lowest dice only", r"dl1\1"),
    ("->|=>|→", "="),
    (r"[−–]|\bminus\b", "-"),
    (r"\bplus\b|\bmod(?:ifier)?:? ?(?=[0-9])", "+"),
    (r"(?<=[0-9]),? and(?= [0-9])", ","),
    # The time of the post.
    (r"\b[0-9]{1,2}(?::[0-9]{2})+ ?[ap]m\b|\[[0-9]{1,2}(?::[0-9]{2})+\]", " "),
    (r"^[0-9]{1,2}(?::[0-9]{2})+,? (?=[a-z])", " "),
    # Its place in a list, and the degrees of success.
    (r"^[0-9]+[.)] (?=[a-z])|\b[0-9]+ ?(?:st|nd|rd|th|degrees?|dos)\b", " "),
    # Our own transcript goes on from the target to the outcome.
    (r" vs?\.? -?[0-9]+\.(?: .*|$)", ""),
    (rf"(?:\b(?:{NOT_OF_THE_ROLL}):?|#|>=?) ?-?[0-9]+\b(?!d)", " "),
]
# Such as the 2 of "Rider 2's strike:". It comes after a word, and before a colon or the notation.
IN_A_LABEL = re.compile(
    rf"\b(?!(?:{OF_THE_ROLL})\b)([a-z]+) ?[0-9]+(?=[a-z ,.'’(\[-]*[:@])|(?<=[a-z])[0-9]+(?=[a-z])"
)
NUMBER = re.compile(r"(?P<gap>[^0-9]*)(?P<digits>[0-9]+)")


@dataclass(frozen=True)
class Notation:
    """What a dice roller says that it rolled, as in `6d6k4+2`."""

    # None if it did something besides keeping the highest, such as rolling ones again.
    pool: Pool | None
    sides: int
    modifier: int

    @property
    def described(self) -> str:
        if self.pool is None:
            return "another kind of roll"
        return f"{self.pool.rolled} dice, keep {self.pool.kept}"


@dataclass(frozen=True)
class Number:
    digits: str
    # The words and marks between it and the number before, without their spaces.
    gap: str
    is_dropped: bool
    # False after such words as "misses by", which say nothing of what was rolled.
    is_announced: bool

    @property
    def sign(self) -> str:
        return self.gap[-1] if self.gap.endswith(("+", "-")) else ""

    @property
    def value(self) -> int:
        return int(self.sign + self.digits)

    @property
    def follows_words(self) -> bool:
        """So it cannot be in one list of dice with the number before."""
        return bool(re.search("[a-z=:@]", self.gap))

    @property
    def could_be_a_face(self) -> bool:
        return int(self.digits) in FACES


@dataclass(frozen=True)
class Written:
    notation: Notation | None
    numbers: tuple[Number, ...]
    # The line is only numbers, or calls them a sum. So a lone one is before any modifier.
    is_bare: bool


def take_apart(typed: str) -> Written:
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    is_bare = bool(re.fullmatch(r"[0-9 =,.+-]*", text) or re.search(r"\b(sum|kept dice)\b", text))
    for pattern, replacement in TIDYING:
        text = re.sub(pattern, replacement, text)
    # A roller may repeat what it was asked for, and only once with the modifier.
    notations = [_notation(found) for found in NOTATION.finditer(text)]
    text = IN_A_LABEL.sub(r"\1", NOTATION.sub(IN_ITS_PLACE, text))
    return Written(
        max(notations, key=lambda notation: bool(notation.modifier), default=None),
        _numbers(text),
        is_bare,
    )


def _notation(parts: re.Match[str]) -> Notation:
    named, bonus = int(parts["rolled"]), int(parts["bonus"] or 0)
    kept = int(parts["kept"] or named - int(parts["left_out"] or 0))
    added = re.findall("[+-][0-9]+", (parts["added"] or "").replace(" ", ""))
    pool = None if parts["unknown"] else Pool(named + bonus, kept)
    return Notation(pool, int(parts["sides"] or len(FACES)), sum(map(int, added)))


def _numbers(text: str) -> tuple[Number, ...]:
    numbers, is_struck, is_listed_as_dropped = [], False, False
    for found in NUMBER.finditer(text):
        is_struck ^= found["gap"].count("~~") % 2 == 1
        gap = re.sub(r"[\s~]", "", found["gap"]).replace("][", ",")
        if gap.strip(",;"):
            is_listed_as_dropped = bool(re.search(r"(dropped|discarded)\W*$", gap))
        is_dropped = is_struck or is_listed_as_dropped
        is_announced = bool(ANNOUNCED.search(found["gap"]))
        numbers.append(Number(found["digits"], gap, is_dropped, is_announced))
    return tuple(numbers)
