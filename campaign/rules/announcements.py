from enum import StrEnum

MAX_ANNOUNCEMENT_LENGTH = 280


class Audience(StrEnum):
    """Whom an announcement is for (C6)."""

    HALL = "hall"
    HOUSE = "house"
    ALLIANCE = "alliance"
    PLAYER = "player"
    CONTROL = "control"

    @property
    def label(self) -> str:
        return self.name.capitalize()
