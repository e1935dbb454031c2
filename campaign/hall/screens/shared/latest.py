"""What every form on a bout or a battle needs: what to undo, and its referee."""

from campaign.hall.live.panel import Context
from campaign.hall.live.state import CampaignState
from campaign.models import Battle
from campaign.services import referees
from campaign.services.actions import latest_about
from jousts.models import Bout


def latest(state: CampaignState, thing: Bout | Battle) -> Context:
    last = latest_about(thing)
    # In a bout one action is most often both, and every pass waits for these queries.
    if isinstance(thing, Bout) and last and last.undoable and last.account_id:
        return {"undo": last, "refereed": last}
    standing = state.campaign.actions.filter(about=thing.subject, undoable=True).standing()
    return {"undo": standing.last(), "refereed": referees.last_refereed(thing)}
