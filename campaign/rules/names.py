"""What counts as the same name, wherever one is typed or imported."""

import unicodedata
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
