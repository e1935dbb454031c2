"""What can be said of any bout, whatever its format and whoever rode. Load it `whole()`."""

from campaign.services.roll import Roll
from jousts.models import Bout
from jousts.rules.sides import Pair, pair


def rider_names(bout: Bout, roll: Roll) -> Pair[str]:
    return pair(lambda side: str(roll.seats[bout.player_ids[side]]))


def passes_ridden(bout: Bout) -> int:
    return len(bout.passes.all())
