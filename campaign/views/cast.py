"""One member of the cast: a player, House, alliance or region, and what befalls them."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms import setup as forms
from campaign.forms.base import CampaignForm, valid
from campaign.forms.edits import laid_over, only_changed
from campaign.models import Alliance, Campaign, House, Named, Player, Region
from campaign.rules.wording import listed
from campaign.services import cast_changes, hand_overs, miscasts, setup, signin
from campaign.services.cast import Cast
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import address, done, go, page

EDIT_FORMS: dict[type[Named], type[CampaignForm]] = {
    Player: forms.PlayerForm,
    House: forms.HouseForm,
    Alliance: forms.NameForm,
    Region: forms.NameForm,
}


@for_staff
def member(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    # Its page can be open, and fetching itself, as it is deleted.
    if request.method == "GET" and (deletion := miscasts.deletion_of(request.campaign, kind, pk)):
        messages.success(request, str(deletion))
        return redirect(address(request.campaign, "cast"))
    thing, campaign = _find(request, kind, pk), request.campaign
    if request.method == "POST":
        form = EDIT_FORMS[kind](campaign, laid_over(model_to_dict(thing), request.POST))
        values = only_changed(valid(form), request.POST)
        return done(request, setup.edit(request.actor, thing, values))
    context: dict[str, Any] = {}
    if isinstance(thing, Player):
        context = _about_player(request, thing)
    elif isinstance(thing, Region):
        holder = Cast(campaign).lands[pk].holder_id
        context = {"holder_form": forms.HandOverForm(campaign, initial={"holder": holder})}
    context |= _if_miscast(campaign, thing)
    form = EDIT_FORMS[kind](campaign, initial=model_to_dict(thing))
    template = f"campaign/members/{kind._meta.model_name}.html"
    return page(request, template, thing=thing, form=form, **context)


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


def _if_miscast(campaign: Campaign, thing: Named) -> dict[str, Any]:
    cast = Cast(campaign)
    if miscasts.obstacle(cast, Today.of(campaign), thing):
        return {}
    contents = miscasts.contents(cast, thing)
    can_move = contents or isinstance(thing, Player | Region)
    return {
        "is_untouched": True,
        "contents": listed(contents) if contents else "",
        "rehouse_form": forms.RehouseForm(campaign, auto_id="right_%s") if can_move else None,
    }


def _about_player(request: Visit, player: Player) -> dict[str, Any]:
    campaign = request.campaign
    seat = Cast(campaign).only([player.pk])[player.pk]
    path = reverse("link", args=[player.link])
    return {
        "seat": seat,
        "path": path,
        "url": hall_url(request, path),
        "recast_form": forms.RecastForm(campaign, auto_id="recast_%s"),
    }
