from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.clock import AdvanceForm
from campaign.hall import phases
from campaign.hall.daybreak import inbox
from campaign.hall.live.state import CampaignState
from campaign.rules.dispatches import Sort
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done_quietly, go, page
from jousts.display.proclamations import Proclamation
from jousts.models import Joust


@for_staff
def before_high_noon(request: Visit) -> HttpResponse:
    state = CampaignState(request.campaign)
    drafts = Joust.objects.filter(campaign=request.campaign).drafts().whole()
    return page(
        request,
        "hall/high_noon.html",
        today=state.today,
        secrets=phases.secrets(state.battlefield, state.round_jousts),
        orders_waiting=sum(
            one.sort == Sort.ORDER for one in inbox.unsettled(state.campaign, state.today)
        ),
        drafts=[Proclamation.of(joust, state.cast) for joust in drafts],
    )


@for_staff
@require_POST
def advance(request: Visit) -> HttpResponse:
    asked = valid(AdvanceForm(request.POST))
    phases.advance(request.actor, leaving=asked["leaving"], confirmed=asked["confirmed"])
    return go(request, address(request.campaign, "desk")) if asked["confirmed"] else done_quietly()


@for_staff
@require_POST
def end(request: Visit) -> HttpResponse:
    phases.end(request.actor)
    return done_quietly()
