from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.announcements import AnnouncementForm
from campaign.forms.base import valid
from campaign.models import Bulletin
from campaign.services import announcements
from campaign.views.access import Visit, for_staff
from campaign.views.responses import done


@for_staff
@require_POST
def announce(request: Visit) -> HttpResponse:
    said = valid(AnnouncementForm(request.campaign, request.POST))
    action = announcements.announce(
        request.actor, said["words"], said["to"], at_dawn=said["at_dawn"]
    )
    return done(request, action)


@for_staff
@require_POST
def retract(request: Visit, pk: int) -> HttpResponse:
    bulletin = get_object_or_404(Bulletin, campaign=request.campaign, pk=pk)
    return done(request, announcements.retract(request.actor, bulletin))
