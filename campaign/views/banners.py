"""The muster, and one player's banners as Control or that player handles them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import BannerForm, GrantForm, LoanForm, StandDownForm
from campaign.models import Player
from campaign.services.battlefield import banners, muster
from campaign.views.access import Visit, for_staff
from campaign.views.battles import battlefield_of
from campaign.views.responses import done, page


@for_staff
def roll_call(request: Visit) -> HttpResponse:
    battlefield = battlefield_of(request)
    rows = [
        (seat, muster.row(battlefield, seat, sees_secrets=True))
        for seat in battlefield.cast.playing
    ]
    return page(request, "campaign/battles/muster.html", rows=rows, today=battlefield.today)


@for_staff
def of_player(request: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(request.campaign.players, pk=pk)
    if request.method == "POST":
        return lend_or_recall(request, player)
    context = loans_context(request, player, sees_secrets=True)
    return page(request, "campaign/battles/banners.html", grant_form=GrantForm(), **context)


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


def lend_or_recall(request: Visit, player: Player) -> HttpResponse:
    """Both forms post to the page's own address. Only Recall sends a single `banner`."""
    if "banner" in request.POST:
        said = valid(BannerForm(request.campaign, request.POST))
        return done(request, banners.recall(request.actor, player, said["banner"]))
    said = valid(LoanForm(request.campaign, request.POST))
    action = banners.entrust(
        request.actor, player, said["banners"], carrier=said["carrier"], custody=said["custody"]
    )
    return done(request, action)


def loans_context(request: Visit, player: Player, *, sees_secrets: bool) -> dict[str, Any]:
    """For campaign/battles/loans.html."""
    battlefield, form = battlefield_of(request), LoanForm(request.campaign)
    form.offer_allies_first(player.pk)
    seat = battlefield.cast.seats[player.pk]
    own = [one for one in battlefield.banners_of[seat.pk] if one.owner == seat]
    is_jousting = battlefield.today.in_play and seat.pk in battlefield.occupied
    # Whether a borrower has committed one is their secret, until the battle is revealed (B13).
    free = [one for one in own if not (one.fight and battlefield.is_known_to_the_hall(one))]
    return {
        "seat": seat,
        "can_lend": is_jousting and any(one.carrier == seat and one.is_free for one in own),
        "recallable": [one.banner.pk for one in free if is_jousting and one.carrier != seat],
        "row": muster.row(battlefield, seat, sees_secrets=sees_secrets),
        "form": form,
    }
