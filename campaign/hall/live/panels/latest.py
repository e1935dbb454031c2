"""What every form on a bout or a battle needs: what it has seen, what to undo, and its referee."""

from campaign.hall.live.panel import Context
from campaign.hall.live.state import CampaignState
from campaign.models import Battle
from campaign.services import referees
from campaign.services.actions import latest_about
from jousts.models import Bout


def latest(state: CampaignState, thing: Bout | Battle) -> Context:
    seen = latest_about(thing)
    # Most often one action is all three, and a tap waits for these queries.
    if seen and seen.undoable and seen.account_id:
        return {"seen": seen, "undo": seen, "refereed": seen}
    standing = state.campaign.actions.filter(about=thing.subject, undoable=True).standing()
    return {"seen": seen, "undo": standing.last(), "refereed": referees.last_refereed(thing)}
