from dataclasses import replace

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_player, for_staff
from campaign.views.responses import done_quietly
from jousts.forms.tilt_steps import ControlSealForm, FirstForm, RollFields, SealForm
from jousts.models import Rider
from jousts.rules.sides import Side
from jousts.services import summaries, tilts
from jousts.services.tilt_state import pairing_of
from jousts.views.finding import find_bout
from jousts.views.tilt_odds import odds_panel


@for_staff
def show_odds(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    pairing = pairing_of(bout, summaries.rider_names(bout, Cast(request.campaign)))
    if pairing is None:
        raise Http404
    return odds_panel(request, pairing)


@for_staff
@require_POST
def put_first(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(FirstForm(request.POST))
    tilts.put_first(request.actor, bout, side=said["side"])
    return done_quietly()


@for_staff
@require_POST
def seal(request: Visit, pk: int) -> HttpResponse:
    # It names its pass, so a seal from the other rider's phone does not make it stale.
    actor = replace(request.actor, seen=None)
    bout = find_bout(request, pk)
    said = valid(ControlSealForm(request.POST))
    tilts.seal(actor, bout, side=said["side"], number=said["number"], manoeuvre=said["manoeuvre"])
    return done_quietly()


@for_player
@require_POST
def seal_own(request: Visit, pk: int) -> HttpResponse:
    rider = get_object_or_404(Rider, bout=pk, player=request.player)
    said = valid(SealForm(request.POST))
    tilts.seal(
        request.actor,
        rider.bout,
        Side(rider.side),
        number=said["number"],
        manoeuvre=said["manoeuvre"],
    )
    return done_quietly()


@for_staff
@require_POST
def roll(request: Visit, pk: int) -> HttpResponse:
    bout, said = find_bout(request, pk), valid(RollFields(request.POST))
    if said["by"] in ("server", "rolling_out"):
        tilts.roll(request.actor, bout, whole_pass=said["by"] == "rolling_out")
    elif said["by"] == "declining":
        tilts.decline_breath(request.actor, bout)
    else:
        tilts.enter_roll(request.actor, bout, said["roll"])
    return done_quietly()
