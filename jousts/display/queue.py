"""A joust's queue, as both the Board and the riders' phones tell it."""

from dataclasses import dataclass

from campaign.rules.wording import ordinal, table_name
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat
from jousts.models import Joust
from jousts.rules.backing import Backing
from jousts.services.queue_state import Matchup, RoundQueue


@dataclass(frozen=True)
class QueuedPair:
    matchup: Matchup
    position: int
    # What they wait for besides their turn, such as "Maud is summoned".
    hindrance: str
    # The first with no hindrance.
    is_next: bool
    table: str

    @property
    def told_to_riders(self) -> str:
        if not self.is_next:
            return f"You are {ordinal(self.position)} in the queue"
        where = table_name(self.table)
        # Unless it has a name in it.
        where = where.lower() if " " in where and where[1:] == where[1:].lower() else where
        return f"You are next: {where}" if where else "You are next"


def queue_at(joust: Joust, queue: RoundQueue, battlefield: Battlefield) -> list[QueuedPair]:
    pairs: list[QueuedPair] = []
    for position, matchup in enumerate(queue.at(joust.pk), 1):
        hindrance = _hindrance(matchup, queue, battlefield)
        is_next = not hindrance and not any(ahead.is_next for ahead in pairs)
        pairs.append(QueuedPair(matchup, position, hindrance, is_next, joust.notice.table))
    return pairs


def _hindrance(matchup: Matchup, queue: RoundQueue, battlefield: Battlefield) -> str:
    for rider in matchup.riders:
        if rider.subject in queue.round_jousts.open_bout_of:
            return f"{rider} is riding"
        if isinstance(rider, Seat) and battlefield.summonses(rider):
            return f"{rider} is summoned"
    return _unfit(matchup, queue) if matchup.match else ""


def _unfit(matchup: Matchup, queue: RoundQueue) -> str:
    """What would make any other pair drop out."""
    for rider, stake in zip(matchup.riders, matchup.challenge.wager.stakes, strict=True):
        if rider.retired:
            return f"{rider} is retired"
        if isinstance(rider, Seat) and rider.held:
            return f"{rider} is held"
        if isinstance(rider, Seat) and rider.pk not in queue.round_jousts.joust_of:
            return f"{rider} is not at the joust"
        if stake and queue.bar_to_staking(rider, Backing.SELF, stake):
            return f"{rider} is short of the stake"
    return ""
