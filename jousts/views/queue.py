"""The queue, for Control."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.views.access import Visit, for_referee
from campaign.views.responses import address, done, done_quietly, go
from jousts.forms.bouts import OfferForm, ScorerForm
from jousts.forms.challenges import AnswerForm, MoveForm, ShameForm, SideForm
from jousts.services import challenges, queue
from jousts.views.finding import find_challenge


@for_referee
@require_POST
def open_bout(request: Visit, pk: int) -> HttpResponse:
    challenge = find_challenge(request, pk)
    by_riders = valid(ScorerForm(request.POST))["scorer"]
    action = queue.open_bout(request.actor, challenge, riders_keep_score=by_riders)
    if by_riders:
        return done(request, action)
    return go(request, address(request.campaign, "bout", action.about_id))


@for_referee
@require_POST
def ride_whole(request: Visit, pk: int) -> HttpResponse:
    return done(request, queue.ride_whole(request.actor, find_challenge(request, pk)))


@for_referee
@require_POST
def move(request: Visit, pk: int) -> HttpResponse:
    challenge = find_challenge(request, pk)
    ahead_of = find_challenge(request, valid(MoveForm(request.POST))["ahead_of"])
    queue.move(request.actor, challenge, ahead_of)
    return done_quietly()


@for_referee
@require_POST
def drop(request: Visit, pk: int) -> HttpResponse:
    return done(request, queue.drop(request.actor, find_challenge(request, pk)))


@for_referee
@require_POST
def answer(request: Visit, pk: int) -> HttpResponse:
    """Control gives the answer of a rider who has no phone."""
    challenge, said = find_challenge(request, pk), valid(AnswerForm(request.POST))
    return done(request, challenges.answer(request.actor, challenge, tokens(said), said["backing"]))


@for_referee
@require_POST
def raise_to(request: Visit, pk: int) -> HttpResponse:
    challenge, said = find_challenge(request, pk), valid(OfferForm(request.POST))
    return done(request, challenges.raise_to(request.actor, challenge, said["renown"]))


@for_referee
@require_POST
def ride(request: Visit, pk: int) -> HttpResponse:
    challenge, said = find_challenge(request, pk), valid(OfferForm(request.POST))
    return done(request, challenges.ride(request.actor, challenge, tokens(said)))


@for_referee
@require_POST
def decline(request: Visit, pk: int) -> HttpResponse:
    challenge, said = find_challenge(request, pk), valid(SideForm(request.POST))
    return done(request, challenges.decline(request.actor, challenge, said["side"]))


@for_referee
@require_POST
def excuse(request: Visit, pk: int) -> HttpResponse:
    return done(request, queue.excuse(request.actor, find_challenge(request, pk)))


@for_referee
@require_POST
def count_as_demurral(request: Visit, pk: int) -> HttpResponse:
    challenge = find_challenge(request, pk)
    infamy = valid(ShameForm(request.POST))["infamy"]
    return done(request, queue.count_as_demurral(request.actor, challenge, infamy))
