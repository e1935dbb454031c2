"""Who is connected. It is no part of the game, so it is kept only in memory."""

import time
from collections.abc import Iterable

# Long enough for a phone to change page, or to be woken from a pocket.
GRACE_SECONDS = 30
# A phone that has no socket asks about this often.
JUST_NOW_SECONDS = 8


class Phones:
    """When each player's was last heard from, by this server process or by another.

    Any thread may call it. Reading copies the dictionaries, which is one step under the GIL.
    """

    def __init__(self) -> None:
        self.here: dict[int, float] = {}
        self.elsewhere: dict[int, float] = {}
        # By campaign, the practice players who count as having one.
        self.imagined: dict[int, set[int]] = {}

    def note(self, player_ids: Iterable[int]) -> None:
        self.here.update(dict.fromkeys(player_ids, time.monotonic()))

    def note_elsewhere(self, player_ids: Iterable[int]) -> None:
        self.elsewhere.update(dict.fromkeys(player_ids, time.monotonic()))

    def here_just_now(self) -> set[int]:
        """For telling the other processes."""
        return _within(self.here, JUST_NOW_SECONDS)

    def in_real_hands(self) -> set[int]:
        return _within(self.here, GRACE_SECONDS) | _within(self.elsewhere, GRACE_SECONDS)

    def connected(self) -> set[int]:
        return self.in_real_hands().union(*self.imagined.copy().values())


class Onlookers:
    """When a screen of each campaign was last heard from, by this server process."""

    def __init__(self) -> None:
        self.last_heard: dict[int, float] = {}

    def note(self, campaign_id: int) -> None:
        self.last_heard[campaign_id] = time.monotonic()

    def campaigns_watched(self) -> set[int]:
        return _within(self.last_heard, JUST_NOW_SECONDS)


def _within(last_heard: dict[int, float], seconds: float) -> set[int]:
    since = time.monotonic() - seconds
    return {pk for pk, at in last_heard.copy().items() if at >= since}


phones = Phones()
onlookers = Onlookers()
