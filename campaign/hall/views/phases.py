from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.clock import AdvanceForm
from campaign.hall import phases
from campaign.hall.live.scene import Scene
from campaign.views.access import Visit, for_control
from campaign.views.responses import address, done_quietly, go, page
from jousts.display.proclamations import Scroll
from jousts.models import Joust


@for_control
def before_high_noon(request: Visit) -> HttpResponse:
    scene = Scene(request.campaign)
    drafts = Joust.objects.filter(campaign=request.campaign).drafts().whole()
    return page(
        request,
        "hall/high_noon.html",
        today=scene.today,
        secrets=phases.secrets(scene.field, scene.lists),
        drafts=[Scroll.of(joust, scene.roll) for joust in drafts],
    )


@for_control
@require_POST
def advance(request: Visit) -> HttpResponse:
    asked = valid(AdvanceForm(request.POST))
    phases.advance(request.actor, **asked)
    return go(request, address(request.campaign, "desk")) if asked["confirmed"] else done_quietly()


@for_control
@require_POST
def end(request: Visit) -> HttpResponse:
    phases.end(request.actor)
    return done_quietly()
