"""Who may ride, for Control to open a bout."""

from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.models import Player
from campaign.rules.refusal import Refusal
from campaign.views.access import Access
from jousts.models import Joust, Npc
from jousts.rules.backing import Backing
from jousts.services.riders import Jouster


def riders(state: CampaignState) -> Context:
    """Those who may ride, joust by joust, and then everyone else with why not."""
    round_jousts = state.round_jousts
    groups: dict[Joust | None, list[Context]] = {
        joust: [] for joust in (*round_jousts.jousts, None)
    }
    for seat in state.cast.playing:
        purse = state.holdings[seat.purse_id].to_hand
        rider: Context = {"seat": seat, "purse": purse, "why_not": _hindrance(state, seat)}
        rider["summonses"] = state.battlefield.summonses(seat)
        groups[None if rider["why_not"] else round_jousts.joust_of[seat.pk]].append(rider)
    groups[None].sort(key=lambda rider: rider["seat"].pk not in round_jousts.joust_of)
    npcs = [
        {"npc": npc, "why_not": _hindrance(state, npc)}
        for npc in state.campaign.npcs.filter(retired=False)
    ]
    return {
        "npcs": npcs,
        "has_tilts": state.has_tilts,
        "today": state.today,
        "groups": groups,
        "backings": list(Backing),
    }


def _hindrance(state: CampaignState, rider: Jouster) -> Refusal | None:
    return next(state.round_jousts.against_riding(rider), None)


def _if_a_rider_changed(state: CampaignState, changes: Changes) -> list[int]:
    """A pass changes only its bout."""
    return [0] if changes.ids(Player) or changes.ids(Npc) else []


PANELS = [
    Panel(
        "riders", Access.REFEREE, single(riders), BATTLEFIELD | {Aspect.PURSES}, _if_a_rider_changed
    ),
]
