"""What counts as the same name, wherever one is typed or imported."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

# Soft hyphens, zero-width spaces, direction marks and byte-order marks come with copied text.
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.translate(INVISIBLE).split()))


# Every reading of the cast folds all its names.
@lru_cache(maxsize=10_000)
def folded(name: str) -> str:
    """What two spellings of one name share. Phones and spreadsheets curl apostrophes unasked."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold().translate(STRAIGHT_QUOTES)
    return plain.removesuffix(".") or plain


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def mentioned(text: str, names: Collection[str]) -> set[str]:
    """Those that the text has in full, or by a capitalised word that is in no other name.

    So "Capture Vadim" finds Vadim the Bold, and "Shame a lord" finds none of several Lords.
    """
    said = _words(text)
    owners = Counter(word for name in set(names) for word in set(_words(name)))

    def is_mentioned(name: str) -> bool:
        capitalised = _words(" ".join(word for word in name.split() if not word.islower()))
        is_in_full = f" {' '.join(_words(name))} " in f" {' '.join(said)} "
        return is_in_full or any(owners[word] == 1 and word in said for word in capitalised)

    return set(filter(is_mentioned, names))


def _words(text: str) -> list[str]:
    """Without their accents, which few will type on a phone."""
    letters = unicodedata.normalize("NFKD", folded(text))
    return re.findall(r"\w+", "".join(one for one in letters if not unicodedata.combining(one)))
