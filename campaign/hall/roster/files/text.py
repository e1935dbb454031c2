"""From bytes to text."""

import math

import charset_normalizer

from campaign.hall.roster.sheet import UNREADABLE, WINDOWS_TEXT
from campaign.rules.refusal import Refusal

# Left to choose among every encoding, the library misreads short Western lists.
ENCODINGS = {
    "utf_8": "UTF-8 text",
    **dict.fromkeys(["utf_16", "utf_16_le", "utf_16_be"], "UTF-16 text"),
    **dict.fromkeys(["utf_32", "utf_32_le", "utf_32_be"], "UTF-32 text"),
    "cp1252": WINDOWS_TEXT,
}


def decode(data: bytes) -> tuple[str, str]:
    """The text, and what it was read as."""
    # Names are no prose, and mislead its measure of noise. So that is taken of the first heading
    # alone, and turns nothing down. All the bytes must still fit the encoding.
    best = charset_normalizer.from_bytes(
        data, cp_isolation=[*ENCODINGS], steps=1, chunk_size=16, threshold=math.inf
    ).best()
    if best is None:
        raise Refusal(UNREADABLE)
    return str(best), ENCODINGS[best.encoding]
