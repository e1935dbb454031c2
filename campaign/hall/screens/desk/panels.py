"""Their templates cover the secrets, since players can see the laptop."""

from campaign.hall import phases
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, register, single
from campaign.hall.live.state import BATTLEFIELD, BULLETINS, DRAWS, DUELS, CampaignState
from campaign.hall.screens.desk.jobs import jobs
from campaign.models import Settlement
from campaign.services import announcements, history
from campaign.views.access import Access
from jousts.display.proclamations import Proclamation
from jousts.models import Joust

LATEST_SHOWN = 4
JOBS = (
    BATTLEFIELD | DUELS | {Aspect.BOUTS, Aspect.QUEUE, Aspect.PURSES, Aspect.INBOX, Aspect.REFEREES}
)


def to_do(state: CampaignState) -> Context:
    campaign, today = state.campaign, state.today
    if today.ended:
        heading = "The campaign has ended"
    else:
        heading = today.time_of_day.label if today.time_of_day else "Before the first Dawn"
    return {
        "today": today,
        "heading": heading,
        "jobs": jobs(state),
        "next": phases.next_phase(today, campaign.planned_rounds),
    }


def jousts(state: CampaignState) -> Context:
    drafts = Joust.objects.filter(campaign=state.campaign).drafts().whole()
    return {
        "announced": [Proclamation.of(joust, state.cast) for joust in state.jousts],
        "drafts": [Proclamation.of(joust, state.cast) for joust in drafts],
        "offers_a_draw": state.today.is_high_noon and state.has_knockouts,
    }


def hosts(state: CampaignState) -> Context:
    return {"houses": [house for house in state.cast.houses.values() if not house.retired]}


def duels(state: CampaignState) -> Context:
    return {"duels": state.duels}


def every_bulletin(state: CampaignState) -> Context:
    waiting = announcements.waiting(state.campaign).select_related("action")
    return {
        "bulletins": [
            (bulletin, announcements.addressee(bulletin, state.cast), is_waiting)
            for bulletins, is_waiting in ((state.bulletins, False), (waiting, True))
            for bulletin in bulletins
        ]
    }


def just_recorded(state: CampaignState) -> Context:
    latest = list(state.campaign.actions.select_related("undone_by").reverse()[:LATEST_SHOWN])
    results = Settlement.objects.by_action(action.pk for action in latest)
    return {
        "undo_from": history.undo_horizon(state.campaign),
        "latest": [(action, results.get(action.pk)) for action in latest],
    }


register(
    "desk",
    # A referee who signs in makes no action.
    Panel("to_do", Access.STAFF, single(to_do), JOBS, is_restless=True),
    Panel("jousts", Access.STAFF, single(jousts), DRAWS),
    Panel("hosts", Access.STAFF, single(hosts), ()),
    Panel("duels", Access.STAFF, single(duels), DUELS),
    Panel("every_bulletin", Access.STAFF, single(every_bulletin), BULLETINS),
    Panel("just_recorded", Access.STAFF, single(just_recorded)),
)
