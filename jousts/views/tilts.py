from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_player, for_referee
from campaign.views.responses import done_quietly
from jousts.forms.tilt_steps import (
    ControlSealForm,
    FirstForm,
    PostedRollForm,
    SealForm,
)
from jousts.models import Bout
from jousts.rules.sides import Side
from jousts.services import odds, summaries, tilts
from jousts.services.tilt_state import pairing_of
from jousts.views.finding import find_bout, find_own_bout
from jousts.views.tilt_odds import odds_panel


@for_referee
def show_odds(request: Visit, pk: int) -> HttpResponse:
    return _odds(request, find_bout(request, pk), odds.for_tables)


@for_player
def show_own_odds(request: Visit, pk: int) -> HttpResponse:
    bout, side = find_own_bout(request, pk)
    return _odds(request, bout, odds.for_phones, side)


@for_referee
@require_POST
def put_first(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(FirstForm(request.POST))
    tilts.put_first(request.actor, bout, side=said["side"])
    return done_quietly()


@for_referee
@require_POST
def seal(request: Visit, pk: int) -> HttpResponse:
    actor = request.actor.naming_its_step()
    bout = find_bout(request, pk)
    said = valid(ControlSealForm(request.POST))
    tilts.seal(actor, bout, side=said["side"], number=said["number"], manoeuvre=said["manoeuvre"])
    return done_quietly()


@for_player
@require_POST
def seal_own(request: Visit, pk: int) -> HttpResponse:
    bout, side = find_own_bout(request, pk)
    said = valid(SealForm(request.POST))
    tilts.seal(request.actor, bout, side, number=said["number"], manoeuvre=said["manoeuvre"])
    return done_quietly()


@for_referee
@require_POST
def roll(request: Visit, pk: int) -> HttpResponse:
    return _roll(request, find_bout(request, pk))


@for_player
@require_POST
def roll_own(request: Visit, pk: int) -> HttpResponse:
    bout, _ = find_own_bout(request, pk)
    return _roll(request, bout)


@for_referee
@require_POST
def ride_on(request: Visit, pk: int) -> HttpResponse:
    tilts.ride_on(request.actor, find_bout(request, pk))
    return done_quietly()


def _roll(request: Visit, bout: Bout) -> HttpResponse:
    said = valid(PostedRollForm(request.POST))
    by, step = said["by"], said["step"]
    if by in ("server", "rolling_out"):
        tilts.roll(request.actor, bout, step=step, whole_pass=by == "rolling_out")
    elif by == "declining":
        tilts.decline_breath(request.actor, bout, step=step)
    else:
        tilts.enter_roll(request.actor, bout, said["roll"], step=step)
    return done_quietly()


def _odds(
    request: Visit, bout: Bout, oddsmaker: odds.ForPairings, reader: Side = Side.CHALLENGER
) -> HttpResponse:
    pairing = pairing_of(bout, summaries.rider_names(bout, Cast(request.campaign)))
    if pairing is None:
        raise Http404
    return odds_panel(request, pairing.seen_by(reader), oddsmaker)
