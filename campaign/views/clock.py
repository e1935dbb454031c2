from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.clock import ExtensionForm, TimeLeftForm
from campaign.services import clock
from campaign.views.access import Visit, for_staff
from campaign.views.responses import done_quietly


@for_staff
@require_POST
def pause(request: Visit) -> HttpResponse:
    clock.pause(request.actor)
    return done_quietly()


@for_staff
@require_POST
def start(request: Visit) -> HttpResponse:
    clock.start(request.actor)
    return done_quietly()


@for_staff
@require_POST
def extend(request: Visit) -> HttpResponse:
    said = valid(ExtensionForm(request.POST))
    clock.extend(request.actor, minutes=said["minutes"])
    return done_quietly()


@for_staff
@require_POST
def set_left(request: Visit) -> HttpResponse:
    said = valid(TimeLeftForm(request.POST))
    clock.set_left(request.actor, left=said["left"])
    return done_quietly()
