"""Matching words here, since SQLite ignores case only in ASCII, and accents nowhere."""

import re
import unicodedata

ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart, and the quotes that phones type.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | {"’": "'", "‘": "'", "“": '"', "”": '"'}
)


def plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(PLAIN)


def has_all(text: str, plain_words: list[str]) -> bool:
    text = plain(text)
    return all(word in text for word in plain_words)
