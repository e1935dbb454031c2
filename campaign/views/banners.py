"""The muster, and one player's banners as Control or that player handles them."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import BannerForm, GrantForm, LoanForm, StandDownForm
from campaign.models import Player
from campaign.services.battlefield import banners, muster
from campaign.views.access import Visit, for_control, for_player
from campaign.views.battles import field_of
from campaign.views.responses import done, page


@for_control
def roll_call(request: Visit) -> HttpResponse:
    field = field_of(request)
    rows = [(seat, muster.row(field, seat, for_control=True)) for seat in field.roll.playing]
    return page(request, "campaign/battles/muster.html", rows=rows, today=field.today)


@for_control
def of_player(request: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(request.campaign.players, pk=pk)
    return _handle(request, player, "campaign/battles/banners.html", for_control=True)


@for_player
def mine(request: Visit) -> HttpResponse:
    return _handle(request, request.player, "hall/ledger/banners.html", for_control=False)


@for_control
@require_POST
def grant(request: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(request.campaign.players, pk=pk)
    return done(request, banners.grant(request.actor, player, **valid(GrantForm(request.POST))))


@for_control
@require_POST
def withdraw(request: Visit) -> HttpResponse:
    said = valid(BannerForm(request.campaign, request.POST))
    return done(request, banners.withdraw(request.actor, **said))


@for_control
@require_POST
def stand_down(request: Visit) -> HttpResponse:
    said = valid(StandDownForm(request.campaign, request.POST))
    return done(request, banners.stand_down(request.actor, **said))


def _handle(request: Visit, player: Player, template: str, *, for_control: bool) -> HttpResponse:
    campaign = request.campaign
    if "banner" in request.POST:
        said = valid(BannerForm(campaign, request.POST))
        return done(request, banners.recall(request.actor, player, **said))
    if request.method == "POST":
        said = valid(LoanForm(campaign, request.POST))
        return done(request, banners.entrust(request.actor, player, **said))
    field, form = field_of(request), LoanForm(campaign)
    form.offer_allies_first(player.pk)
    seat = field.roll.seats[player.pk]
    row = muster.row(field, seat, for_control=for_control)
    return page(request, template, seat=seat, row=row, form=form, grant_form=GrantForm())
