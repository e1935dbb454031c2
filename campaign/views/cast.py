"""One member of the cast: a player, House, alliance or region, and what befalls them."""

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms import setup as forms
from campaign.forms.base import valid
from campaign.forms.edits import laid_over, only_changed
from campaign.models import House, Named, Player
from campaign.services import cast_changes, hand_overs, miscasts, setup, signin
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done, go


@for_staff
@require_POST
def edit(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    thing = _find(request, kind, pk)
    form = forms.EDIT_FORMS[kind](request.campaign, laid_over(model_to_dict(thing), request.POST))
    return done(request, setup.edit(request.actor, thing, only_changed(valid(form), request.POST)))


@for_staff
@require_POST
def retire(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    service = cast_changes.restore if "restore" in request.POST else cast_changes.retire
    return done(request, service(request.actor, _find(request, kind, pk)))


@for_staff
@require_POST
def delete(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    # Sent again, it would find nothing at its address.
    action = request.actor.recorded() or miscasts.delete(request.actor, _find(request, kind, pk))
    return go(request, address(request.campaign, "cast"), action)


@for_staff
@require_POST
def rehouse(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    # A House is deleted once emptied, so a tap sent again would find nothing at its address.
    if not (action := request.actor.recorded()):
        thing = _find(request, kind, pk)
        said = valid(forms.RehouseForm(request.campaign, request.POST))
        action = miscasts.rehouse(request.actor, thing, house=said["house"])
    if kind is House:
        return go(request, address(request.campaign, "cast"), action)
    return done(request, action)


@for_staff
@require_POST
def move(request: Visit, pk: int) -> HttpResponse:
    player = _player(request, pk)
    said = valid(forms.MembershipForm(request.campaign, request.POST))
    return done(request, cast_changes.move(request.actor, player, house=said["house"]))


@for_staff
@require_POST
def ally(request: Visit, pk: int) -> HttpResponse:
    player = _player(request, pk)
    said = valid(forms.AllegianceForm(request.campaign, request.POST))
    return done(request, cast_changes.ally(request.actor, player, alliance=said["alliance"]))


@for_staff
@require_POST
def hold(request: Visit, pk: int) -> HttpResponse:
    player = _player(request, pk)
    said = valid(forms.HoldForm(request.campaign, request.POST))
    return done(request, cast_changes.hold(request.actor, player, reason=said["reason"]))


@for_staff
@require_POST
def release(request: Visit, pk: int) -> HttpResponse:
    return done(request, cast_changes.release(request.actor, _player(request, pk)))


@for_staff
@require_POST
def recast(request: Visit, pk: int) -> HttpResponse:
    player = _player(request, pk)
    said = valid(forms.RecastForm(request.campaign, request.POST))
    return done(request, signin.recast(request.actor, player, person=said["person"]))


@for_staff
@require_POST
def reissue(request: Visit, pk: int) -> HttpResponse:
    return done(request, signin.reissue(request.actor, _player(request, pk)))


@for_staff
@require_POST
def hand_over(request: Visit, pk: int) -> HttpResponse:
    region = get_object_or_404(request.campaign.regions, pk=pk)
    said = valid(form := forms.HandOverForm(request.campaign, request.POST))
    return done(request, hand_overs.hand_over(request.actor, form.cession(region), said["round"]))


def _find(request: Visit, kind: type[Named], pk: int) -> Named:
    return get_object_or_404(kind, campaign=request.campaign, pk=pk)


def _player(request: Visit, pk: int) -> Player:
    return get_object_or_404(request.campaign.players, pk=pk)
