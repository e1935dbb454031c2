"""What a player sends to Control's inbox (B1, C6)."""

from enum import StrEnum

MAX_NOTE_LENGTH = 500
# Of each sort, from one player.
MAX_A_ROUND = 5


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
