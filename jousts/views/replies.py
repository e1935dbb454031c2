from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.views.access import Visit, for_player, for_referee
from campaign.views.responses import done, done_quietly
from jousts.forms.jousts import OwnReplyForm, ReplyForm
from jousts.models import Joust
from jousts.services import replies
from jousts.views.finding import find_joust


@for_referee
@require_POST
def record(request: Visit, pk: int) -> HttpResponse:
    joust = find_joust(request, pk)
    said = valid(ReplyForm(request.campaign, request.POST))
    service = replies.attend if said["attending"] else replies.decline
    return done(request, service(request.actor, joust, list(said["players"])))


@for_player
@require_POST
def reply(request: Visit, pk: int) -> HttpResponse:
    # To a player, a draft must look like no joust at all.
    announced = Joust.objects.filter(campaign=request.campaign, announcement__isnull=False)
    joust = get_object_or_404(announced, pk=pk)
    said = valid(OwnReplyForm(request.campaign, request.POST))
    service = replies.attend if said["attending"] else replies.decline
    service(request.actor, joust, [request.player])
    return done_quietly()
