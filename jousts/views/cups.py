from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.views.access import Visit, for_player, for_referee
from campaign.views.responses import done, done_quietly
from jousts.forms.bouts import (
    ClaimForm,
    ControlClaimForm,
    ControlCountForm,
    CountForm,
    DiceForm,
    PassForm,
    ShowingForm,
    WinnerForm,
)
from jousts.rules.cups import Claim
from jousts.rules.sides import pair
from jousts.services import cups
from jousts.views.finding import find_bout, find_own_bout


@for_referee
@require_POST
def seal(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ControlClaimForm(request.POST))
    claim = Claim(said["count"], said["face"])
    cups.seal(request.actor.naming_its_step(), bout, said["side"], said["number"], claim)
    return done_quietly()


@for_player
@require_POST
def seal_own(request: Visit, pk: int) -> HttpResponse:
    bout, side = find_own_bout(request, pk)
    said = valid(ClaimForm(request.POST))
    claim = Claim(said["count"], said["face"])
    cups.seal(request.actor, bout, side, said["number"], claim)
    return done_quietly()


@for_referee
@require_POST
def say_count(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ControlCountForm(request.POST))
    actor = request.actor.naming_its_step()
    cups.say_count(actor, bout, said["side"], number=said["number"], showing=said["showing"])
    return done_quietly()


@for_player
@require_POST
def say_own_count(request: Visit, pk: int) -> HttpResponse:
    bout, side = find_own_bout(request, pk)
    said = valid(CountForm(request.POST))
    cups.say_count(request.actor, bout, side, number=said["number"], showing=said["showing"])
    return done_quietly()


@for_referee
@require_POST
def lift(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ShowingForm(request.POST))
    showing = pair(lambda side: said[f"showing_{side}"])
    cups.lift(request.actor, bout, showing, number=said["number"])
    return done_quietly()


@for_referee
@require_POST
def award_pass(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(PassForm(request.POST))
    actor = request.actor.naming_its_step()
    cups.award_pass(actor, bout, winner=said["winner"], number=said["number"])
    return done_quietly()


@for_referee
@require_POST
def set_dice(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(DiceForm(request.POST))
    cups.set_dice(request.actor, bout, pair(lambda side: said[f"dice_{side}"]))
    return done_quietly()


@for_referee
@require_POST
def call_on_the_dice(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    leader = valid(WinnerForm(request.POST))["winner"]
    return done(request, cups.call_on_the_dice(request.actor.naming_its_step(), bout, leader))
