from campaign.hall.live.panel import Context, Panel, register, single
from campaign.hall.live.state import CampaignState
from campaign.hall.screens import tabs
from campaign.hall.screens.practice.prompts import prompt
from campaign.services.cast import Seat
from campaign.views.access import Access


def practice(state: CampaignState) -> Context:
    if not state.campaign.plays_itself:
        return {}
    shown = prompt(state)
    links = dict(state.campaign.players.values_list("pk", "link"))
    return {
        "prompt": shown,
        "tab": next((tab for tab in tabs.CONTROL if tab.route == shown.route), None),
        "phones": [(seat, links[seat.pk], _doing(state, seat)) for seat in state.cast.playing],
    }


def _doing(state: CampaignState, seat: Seat) -> str:
    round_jousts = state.round_jousts
    if seat.pk in round_jousts.riding:
        return "riding"
    return "jousting" if seat.pk in round_jousts.joust_of and not state.today.keeps_secrets else ""


# For Control alone, since its links sign in as the players.
register("practice", Panel("practice", Access.CONTROL, single(practice)))
