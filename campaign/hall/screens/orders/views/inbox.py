from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.dispatches import KeepForm, OutcomeForm, ResponseForm
from campaign.hall.daybreak import inbox
from campaign.models import Action, Dispatch
from campaign.rules.dispatches import Sort
from campaign.rules.refusal import Refusal
from campaign.services import dispatches
from campaign.services.battlefield import orders
from campaign.services.battlefield.state import Battlefield
from campaign.services.dispatches import Proposal
from campaign.views.access import Visit, for_control, for_referee
from campaign.views.responses import done
from jousts.services import hosting


@for_control
@require_POST
def record_outcome(request: Visit, pk: int) -> HttpResponse:
    dispatch = _find(request, pk)
    words = valid(OutcomeForm(request.POST))["outcome"]
    return done(request, dispatches.record_outcome(request.actor, dispatch, words))


@for_referee
@require_POST
def accept(request: Visit, pk: int) -> HttpResponse:
    dispatch = _find(request, pk)
    if dispatch.sort == Sort.NOTE:
        raise Refusal("A note is answered, or kept for later.", clause="C6")
    take = _accept_order if dispatch.sort == Sort.ORDER else _accept_joust
    return done(request, take(request, dispatch))


@for_referee
@require_POST
def respond(request: Visit, pk: int) -> HttpResponse:
    dispatch = _find(request, pk)
    words = valid(ResponseForm(request.POST))["words"]
    return done(request, dispatches.respond(request.actor, dispatch, words))


@for_control
@require_POST
def keep(request: Visit, pk: int) -> HttpResponse:
    dispatch = _find(request, pk)
    said = valid(KeepForm(request.POST))
    return done(request, dispatches.keep(request.actor, dispatch, said["round"], said["words"]))


def _accept_order(request: Visit, dispatch: Dispatch) -> Action:
    valid(form := inbox.order_form(request.campaign, dispatch))
    troops = inbox.troops_of(Battlefield.of(request.campaign), dispatch, form)
    return orders.order(
        request.actor,
        form.plan(),
        troops.players,
        troops.banners,
        expected=troops.expected,
        proposal=Proposal(dispatch),
    )


def _accept_joust(request: Visit, dispatch: Dispatch) -> Action:
    """As the button said, even if Dawn has ended since it was drawn."""
    form = inbox.joust_form(request.campaign, dispatch)
    service = hosting.announce if request.POST.get("deed") == "announce" else hosting.draft
    return service(request.actor, form.terms(valid(form)), proposal=Proposal(dispatch))


def _find(request: Visit, pk: int) -> Dispatch:
    dispatch = get_object_or_404(Dispatch, round__campaign=request.campaign, pk=pk)
    # A referee takes orders. Jousts and notes are Control's.
    if dispatch.sort != Sort.ORDER and not request.visitor.is_control:
        raise PermissionDenied
    return dispatch
