"""Each of Control's posts here names what it saw, so a rider's tap does not make it stale."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.views.access import Visit, for_player, for_referee
from campaign.views.responses import done, done_quietly
from jousts.forms.bouts import DisputeForm, ScorerForm, WinnerForm
from jousts.models import Appeal
from jousts.services import scorekeeping
from jousts.views.finding import find_bout, find_own_bout


@for_referee
@require_POST
def hand_over(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    to_riders = valid(ScorerForm(request.POST))["scorer"]
    scorekeeping.hand_over(request.actor.naming_its_step(), bout, to_riders=to_riders)
    return done_quietly()


@for_referee
@require_POST
def confirm(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    victor = valid(WinnerForm(request.POST))["winner"]
    return done(request, scorekeeping.confirm(request.actor.naming_its_step(), bout, victor))


@for_referee
@require_POST
def answer(request: Visit, pk: int) -> HttpResponse:
    scorekeeping.answer(request.actor.naming_its_step(), _find_appeal(request, pk))
    return done_quietly()


@for_referee
@require_POST
def uphold(request: Visit, pk: int) -> HttpResponse:
    scorekeeping.uphold(request.actor.naming_its_step(), _find_appeal(request, pk))
    return done_quietly()


@for_player
@require_POST
def dispute(request: Visit, pk: int) -> HttpResponse:
    bout, side = find_own_bout(request, pk)
    scorekeeping.dispute(request.actor, bout, side, valid(DisputeForm(request.POST))["number"])
    return done_quietly()


@for_player
@require_POST
def call_control(request: Visit, pk: int) -> HttpResponse:
    scorekeeping.call_control(request.actor, *find_own_bout(request, pk))
    return done_quietly()


def _find_appeal(request: Visit, pk: int) -> Appeal:
    return get_object_or_404(Appeal, bout__round__campaign=request.campaign, pk=pk)
