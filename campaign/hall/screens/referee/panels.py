from collections.abc import Collection

from campaign.hall import postings
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, register, single
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.referee.tables import Rota
from campaign.views.access import Access

POSTINGS = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BATTLES, Aspect.REFEREES}


def my_post(state: CampaignState, accounts: Collection[int]) -> dict[int, Context]:
    """A copy's number is the referee's account."""
    rota = Rota.of(state)
    return {
        pk: {"table": rota.table_of(pk), "unattended": rota.unattended, "today": state.today}
        for pk in accounts
    }


def my_call(state: CampaignState, accounts: Collection[int]) -> dict[int, Context]:
    calling = postings.calling(state.campaign)
    return {pk: {"is_calling": pk in calling} for pk in accounts}


def calls(state: CampaignState) -> Context:
    if not (calling := postings.calling(state.campaign)):
        return {}
    referees = Rota.of(state).referees.items()
    return {"calls": [(one, table) for one, table in referees if one.pk in calling]}


def who_is_where(state: CampaignState) -> Context:
    return {"rota": Rota.of(state)}


register(
    "referee",
    Panel("my_post", Access.REFEREE, my_post, POSTINGS),
    Panel("my_call", Access.REFEREE, my_call, {Aspect.REFEREES}),
    Panel("calls", Access.CONTROL, single(calls), POSTINGS),
    # A referee who signs in makes no action.
    Panel("who_is_where", Access.STAFF, single(who_is_where), POSTINGS, is_restless=True),
)
