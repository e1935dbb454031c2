"""The clock that every screen shows, and Control's buttons for it."""

from campaign.hall import phases
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.views.access import Access

TICKING = {Aspect.PHASE, Aspect.CLOCK}


def clock(state: CampaignState) -> Context:
    today = state.today
    return {"today": today, "clock": today.clock() if today.in_play else None}


def control_clock(state: CampaignState) -> Context:
    return clock(state) | {"next": phases.next_phase(state.today, state.campaign.planned_rounds)}


PANELS = [
    Panel("clock", Access.ANYONE, single(clock), TICKING),
    Panel("control_clock", Access.STAFF, single(control_clock), TICKING),
]
