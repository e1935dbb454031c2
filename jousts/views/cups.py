from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.views.access import Visit, for_player, for_staff
from campaign.views.responses import done_quietly
from jousts.forms.bouts import ClaimForm, ControlClaimForm, DiceForm, PassForm, ShowingForm
from jousts.models import Rider
from jousts.rules.cups import Claim
from jousts.rules.sides import Side, pair
from jousts.services import cups
from jousts.views.finding import find_bout


@for_staff
@require_POST
def seal(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ControlClaimForm(request.POST))
    claim = Claim(said["count"], said["face"])
    # It names its pass, so the other rider's seal does not make it stale.
    actor = replace(request.actor, seen=None)
    cups.seal(actor, bout, said["side"], said["number"], claim)
    return done_quietly()


@for_player
@require_POST
def seal_own(request: Visit, pk: int) -> HttpResponse:
    rider = get_object_or_404(Rider, bout=pk, player=request.player)
    said = valid(ClaimForm(request.POST))
    claim = Claim(said["count"], said["face"])
    cups.seal(request.actor, rider.bout, Side(rider.side), said["number"], claim)
    return done_quietly()


@for_staff
@require_POST
def lift(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ShowingForm(request.POST))
    showing = pair(lambda side: said[f"showing_{side}"])
    cups.lift(request.actor, bout, showing, number=said["number"])
    return done_quietly()


@for_staff
@require_POST
def award_pass(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(PassForm(request.POST))
    # Once it names its pass, a rider's seal from their phone does not make it stale.
    actor = replace(request.actor, seen=None) if said["number"] else request.actor
    cups.award_pass(actor, bout, winner=said["winner"], number=said["number"])
    return done_quietly()


@for_staff
@require_POST
def set_dice(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(DiceForm(request.POST))
    cups.set_dice(request.actor, bout, pair(lambda side: said[f"dice_{side}"]))
    return done_quietly()
