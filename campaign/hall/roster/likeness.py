"""Whether one name may be a slip for another. It only ever prompts a question."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from campaign.rules.names import folded

# Shorter names are too often one letter from another. Longer ones have room for two slips.
SHORTEST = 4
LONG = 12
# What tells “Team A” from “Team B”, and “Guard II” from “Guard III”.
NUMBERING = re.compile(r"\d+|(?<!')\b(?:\w|[ivx]+)\b(?!')")


class Lookalikes:
    """Names to search, each only among those that are numbered alike."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[tuple[str, ...], dict[str, str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        numbering, letters = _outline(name)
        self._names.setdefault(numbering, {})[name] = letters

    def nearest(self, name: str) -> str | None:
        numbering, letters = _outline(name)
        slips = 0 if len(letters) < SHORTEST else 1 if len(letters) < LONG else 2
        among = self._names.get(numbering, {})
        found = process.extractOne(letters, among, scorer=OSA.distance, score_cutoff=slips)
        return str(found[2]) if found and letters else None


def resembles(one: str, other: str) -> bool:
    """Also when one only says more: “Alice” and “Alice Brown”."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    says_more = bool(shorter) and shorter < longer and _outline(one)[0] == _outline(other)[0]
    return says_more or bool(Lookalikes([one]).nearest(other) or Lookalikes([other]).nearest(one))


def house_key(name: str) -> str:
    """“House Raieth” and “Raieth” are one House."""
    return re.sub(r"^house (of )?(?=.)", "", folded(name))


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", folded(name)))


@lru_cache(maxsize=20_000)
def _outline(name: str) -> tuple[tuple[str, ...], str]:
    """Its numbering, and its letters without accents, spaces or punctuation."""
    plain = folded(name)
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", plain)))
    return tuple(NUMBERING.findall(plain)), letters
