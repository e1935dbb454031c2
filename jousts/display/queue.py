"""A joust's queue, as both the Board and the riders' phones tell it."""

from dataclasses import dataclass

from campaign.rules.wording import listed, ordinal, table_name
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat
from jousts.models import Joust
from jousts.rules.backing import Backing
from jousts.services.queue_state import CLOSED, Matchup, RoundQueue


@dataclass(frozen=True)
class QueuedPair:
    matchup: Matchup
    position: int
    # What they wait for besides their turn, such as "Maud is summoned".
    hindrance: str
    # The hindrance will not pass by itself.
    needs_control: bool
    lacks_a_sheet: bool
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
        delay, obstacle = _delay(matchup, queue, battlefield), _obstacle(matchup, queue)
        hindrance = delay or obstacle
        pairs.append(
            QueuedPair(
                matchup,
                position,
                hindrance,
                needs_control=bool(obstacle) and not delay,
                lacks_a_sheet=bool(missing_sheets(matchup, queue)),
                is_next=not hindrance and not any(ahead.is_next for ahead in pairs),
                table=joust.notice.table,
            )
        )
    return pairs


def missing_sheets(matchup: Matchup, queue: RoundQueue) -> str:
    """Such as "Maud has no sheet", if they are to tilt."""
    sheetless = queue.round_jousts.sheetless
    lacking = [one for one in matchup.riders if isinstance(one, Seat) and one.pk in sheetless]
    if not lacking:
        return ""
    return f"{listed(lacking)} {'has' if len(lacking) == 1 else 'have'} no sheet"


def _delay(matchup: Matchup, queue: RoundQueue, battlefield: Battlefield) -> str:
    if not queue.is_high_noon:
        return CLOSED.removesuffix(".")
    for rider in matchup.riders:
        if rider.subject in queue.round_jousts.open_bout_of:
            return f"{rider} is riding"
        if isinstance(rider, Seat) and battlefield.summonses(rider):
            return f"{rider} is summoned"
    return ""


def _obstacle(matchup: Matchup, queue: RoundQueue) -> str:
    return missing_sheets(matchup, queue) or (_unfit(matchup, queue) if matchup.match else "")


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
