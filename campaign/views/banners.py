"""Lending, granting and standing down banners."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import BannerForm, GrantForm, LoanForm, StandDownForm
from campaign.models import Player
from campaign.services.battlefield import banners
from campaign.views.access import Visit, for_player, for_referee, for_staff
from campaign.views.responses import done, read_back


def _lend(request: Visit, lender: Player) -> HttpResponse:
    said = valid(LoanForm(request.campaign, request.POST))
    action = banners.entrust(
        request.actor, lender, said["banners"], carrier=said["carrier"], custody=said["custody"]
    )
    return read_back(request, action)


def _recall(request: Visit, lender: Player) -> HttpResponse:
    said = valid(BannerForm(request.campaign, request.POST))
    return read_back(request, banners.recall(request.actor, lender, said["banner"]))


@for_referee
@require_POST
def lend(request: Visit, pk: int) -> HttpResponse:
    return _lend(request, get_object_or_404(request.campaign.players, pk=pk))


@for_referee
@require_POST
def recall(request: Visit, pk: int) -> HttpResponse:
    return _recall(request, get_object_or_404(request.campaign.players, pk=pk))


@for_player
@require_POST
def lend_own(request: Visit) -> HttpResponse:
    return _lend(request, request.player)


@for_player
@require_POST
def recall_own(request: Visit) -> HttpResponse:
    return _recall(request, request.player)


@for_staff
@require_POST
def grant(request: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(request.campaign.players, pk=pk)
    said = valid(GrantForm(request.POST))
    return done(request, banners.grant(request.actor, player, name=said["name"]))


@for_staff
@require_POST
def withdraw(request: Visit) -> HttpResponse:
    said = valid(BannerForm(request.campaign, request.POST))
    return done(request, banners.withdraw(request.actor, banner=said["banner"]))


@for_staff
@require_POST
def stand_down(request: Visit) -> HttpResponse:
    said = valid(StandDownForm(request.campaign, request.POST))
    action = banners.stand_down(request.actor, banner=said["banner"], is_down=said["is_down"])
    return done(request, action)
