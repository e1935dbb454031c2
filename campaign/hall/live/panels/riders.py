"""Who may ride, for Control to open a bout."""

from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.rules.refusal import Objection
from campaign.views.access import Access
from jousts.models import Joust
from jousts.rules.backing import Backing
from jousts.services.riders import Jouster


def riders(state: CampaignState) -> Context:
    """Those who may ride, joust by joust, and then everyone else with why not."""
    round_jousts = state.round_jousts
    groups: dict[Joust | None, list[Context]] = {
        joust: [] for joust in (*round_jousts.jousts, None)
    }
    for seat in state.cast.playing:
        rider = {"seat": seat, "purse": state.holdings[seat.purse_id].to_hand} | _hindrance(
            state, seat
        )
        groups[None if rider["why_not"] else round_jousts.joust_of[seat.pk]].append(rider)
    groups[None].sort(key=lambda rider: rider["seat"].pk not in round_jousts.joust_of)
    npcs = [
        {"npc": npc} | _hindrance(state, npc) for npc in state.campaign.npcs.filter(retired=False)
    ]
    return {
        "npcs": npcs,
        "today": state.today,
        "groups": groups,
        "backings": list(Backing),
        "open": state.open_bouts,
    }


def _hindrance(state: CampaignState, rider: Jouster) -> Context:
    why_not = next(state.round_jousts.against_riding(rider), None)
    return {"why_not": why_not, "is_barred": why_not and not isinstance(why_not, Objection)}


PANELS = [
    Panel("riders", Access.STAFF, single(riders)),
]
