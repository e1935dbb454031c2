from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.views.access import Visit, for_referee, for_staff
from campaign.views.responses import done, done_quietly
from jousts.forms.duels import DuelForm, NewDuelForm
from jousts.services import duels
from jousts.views.finding import find_bout, find_duel


@for_referee
@require_POST
def call(request: Visit, pk: int) -> HttpResponse:
    duels.call(request.actor, find_bout(request, pk))
    return done_quietly()


@for_staff
@require_POST
def call_between(request: Visit) -> HttpResponse:
    said = valid(NewDuelForm(request.campaign, request.POST))
    return done(request, duels.call_between(request.actor, said["caller"], said["called"]))


@for_staff
@require_POST
def record(request: Visit, pk: int) -> HttpResponse:
    duel = find_duel(request, pk)
    said = valid(form := DuelForm(request.campaign, request.POST))
    duels.record(
        request.actor,
        duel,
        form.report(),
        holds_them=said["holds_them"],
        round_number=said["round"],
    )
    return done_quietly()
