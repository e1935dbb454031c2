"""Control's desk. Its template covers the secrets, since players can see the laptop."""

from campaign.hall import phases
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.panels import public
from campaign.hall.live.state import CampaignState
from campaign.models import Settlement
from campaign.services import history
from campaign.views.access import Access
from jousts.display.proclamations import Proclamation
from jousts.models import Joust

LATEST_SHOWN = 6


def desk(state: CampaignState) -> Context:
    campaign, today, cast = state.campaign, state.today, state.cast
    drafts = Joust.objects.filter(campaign=campaign).drafts().whole()
    latest = list(campaign.actions.select_related("undone_by").reverse()[:LATEST_SHOWN])
    results = Settlement.objects.by_action(action.pk for action in latest)
    return public.clock(state) | {
        "following": phases.following(today),
        "is_last": phases.is_last_phase(today, campaign.planned_rounds),
        "cast": cast,
        "jousts": [
            (Proclamation.of(joust, cast), [cast.seats[pk] for pk in joust.jouster_ids])
            for joust in state.jousts
        ],
        "drafts": [Proclamation.of(joust, cast) for joust in drafts],
        "open": state.open_bouts,
        "fights": list(state.battlefield.fights.values()),
        "duels": state.duels,
        "undo_from": history.undo_horizon(campaign),
        "latest": [(action, results.get(action.pk)) for action in latest],
    }


PANELS = [Panel("desk", Access.STAFF, single(desk))]
