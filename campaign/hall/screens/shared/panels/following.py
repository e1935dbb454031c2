"""For Control's pages that are not made of panels. Each fetches itself again when its own changes.

These show nothing. They hold only the revision at which they last went stale.
"""

from collections.abc import Collection

from campaign.hall.kinds import EVERY_ASPECT, Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.views.access import Access
from jousts.models import Bout

# All but the passes and wagers, which are most of High Noon's actions, and what no such page shows.
PLAY = EVERY_ASPECT - {Aspect.BOUTS, Aspect.QUEUE, Aspect.CLOCK, Aspect.BULLETINS, Aspect.REFEREES}


def revision(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: {"revision": state.campaign.revision} for number in numbers}


def riding(state: CampaignState, changes: Changes) -> set[int]:
    """The players whose bouts have changed."""
    return {pk for bout in state.bouts_among(changes.ids(Bout)) for pk in bout.player_ids}


PANELS = [
    Panel("follow_set_up", Access.REFEREE, revision, {Aspect.PHASE, Aspect.REFEREES}),
    # A copy's number is a player whose bouts the page shows too, or 0.
    Panel("follow_play", Access.REFEREE, revision, PLAY, riding),
]
