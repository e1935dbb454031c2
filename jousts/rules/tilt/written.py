"""A typed or pasted roll, taken apart. `typed` says what the parts can mean."""

import re
import unicodedata
from dataclasses import dataclass

# Markdown's and BBCode's emphasis. A die that is struck through was still rolled.
EMPHASIS = re.compile(r"[*`~]|\[/?[bisu]\]")
# Our own transcript goes on to the target and the outcome.
AFTER_THE_TOTAL = re.compile(r"(?<=[0-9]) vs?\.? -?[0-9].*")
ROLL = re.compile(
    r"""
    (?:(?!total|result|sum)[^0-9:=]+:\ ?)?                  # Maud's strike:
    (?:(?:rolled|rolls?|(?P<summed>kept\ dice))\ )?
    (?:(?P<rolled>[0-9]{1,2})d(?P<sides>[0-9]{1,3})         # 6d6
       (?:\ ?(?:kh?|b|keep\ )(?P<kept>[0-9]{1,2})           # k4
         |dl?(?P<left_out>[0-9]{1,2}))?                     # dl2
       (?:\ ?(?P<added>[+-][0-9]{1,2}))?                    # +2
       (?![0-9])\ ?(?::|=(?=.*[0-9][^0-9]+[0-9]))?\ ?)?
    (?P<dice>[0-9][0-9\ ,;.+/-]*?)??\ ?
    (?:dropped:?\ (?P<dropped>[0-9][0-9\ ,]*?)\ ?
       (?P<after>[+-]\ ?[0-9]{1,2})?\ ?)?
    (?:(?P<mark>=|sum|total|result)\ ?[:=]?\ ?(?P<total>-?[0-9]{1,3})\.?)?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Notation:
    """What a dice roller says that it rolled, as in `6d6k4+2`."""

    rolled: int
    sides: int
    kept: int
    modifier: int


@dataclass(frozen=True)
class Written:
    notation: Notation | None
    # Numbers and the marks between them. The last may be a modifier.
    dice: str
    dropped: tuple[int, ...]
    total: int | None
    # "Total: 20" may count the modifier in. A bare "=20" and "sum 20" never do.
    is_called_a_total: bool


def take_apart(typed: str) -> Written | None:
    """None if it is not shaped like a roll."""
    if not (parts := ROLL.fullmatch(_plain(typed))):
        return None
    dice = (parts["dice"] or "").rstrip(" ,;.+/-")
    if not dice and (parts["dropped"] or not parts["total"]):
        return None
    if parts["summed"] and (kept_sum := re.match("[0-9]+", dice)):
        return Written(None, "", (), int(kept_sum[0]), is_called_a_total=False)
    return Written(
        notation=_notation(parts) if parts["rolled"] else None,
        dice=f"{dice} {parts['after']}" if parts["after"] else dice,
        dropped=tuple(map(int, re.findall("[0-9]", parts["dropped"] or ""))),
        total=int(parts["total"]) if parts["total"] else None,
        is_called_a_total=parts["mark"] in ("total", "result"),
    )


def _plain(typed: str) -> str:
    text = EMPHASIS.sub("", unicodedata.normalize("NFKC", typed).casefold())
    text = re.sub("->|=>|→", "=", re.sub("[−–]", "-", text))
    return AFTER_THE_TOTAL.sub("", " ".join(re.sub(r"[][(){}]", " ", text).split()))


def _notation(parts: re.Match[str]) -> Notation:
    rolled = int(parts["rolled"])
    kept = int(parts["kept"] or rolled - int(parts["left_out"] or 0))
    return Notation(rolled, int(parts["sides"]), kept, int(parts["added"] or 0))
