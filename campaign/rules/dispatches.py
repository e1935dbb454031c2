"""What a player sends to Control's inbox (B1, C6)."""

from collections.abc import Mapping
from enum import StrEnum

MAX_NOTE_LENGTH = 500
# Of each sort, from one player.
MAX_A_ROUND = 5
OUT_OF_DATE = "It names something that has since been retired."


class Sort(StrEnum):
    NOTE = "note"
    ORDER = "order"
    JOUST = "joust"

    @property
    def label(self) -> str:
        return {"order": "battle order", "joust": "joust proposal"}.get(self, self.value)


class Response(StrEnum):
    """What Control did with it."""

    ACCEPTED = "accepted"
    EDITED = "edited"
    RETURNED = "returned"
    ANSWERED = "answered"
    KEPT = "kept"


def changes(sent: Mapping[str, str], accepted: Mapping[str, str]) -> list[str]:
    """A sentence for each particular that differs. Both give the same ones, by their headings."""
    return [
        f"{heading}: {now or 'none'} (you sent {sent[heading] or 'none'})."
        for heading, now in accepted.items()
        if now != sent[heading]
    ]
