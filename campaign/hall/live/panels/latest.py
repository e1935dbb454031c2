"""What every form on a bout or a battle needs: what it has seen, and what to undo."""

from campaign.hall.live.panel import Context
from campaign.hall.live.state import CampaignState
from campaign.models import Battle
from campaign.services.actions import latest_about
from jousts.models import Bout


def latest(state: CampaignState, thing: Bout | Battle) -> Context:
    standing = state.campaign.actions.filter(about=thing.subject).standing()
    return {"seen": latest_about(thing), "undo": standing.last()}
