"""All that Control may be asked about one player or House, and the search that leads there."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.forms.purses import AwardForm
from campaign.forms.setup import AllegianceForm, HoldForm, MembershipForm
from campaign.hall.chronicle import events
from campaign.hall.chronicle.statement import Statement
from campaign.hall.live.state import CampaignState
from campaign.services.battlefield import muster
from campaign.services.cast import Cast
from campaign.services.presence import phones
from campaign.views.access import Visit, for_staff
from campaign.views.responses import page
from jousts.models import Bout

QUICK_AWARDS = {"renown": (1, 2, 3, 5), "infamy": (1, 2, 3)}
STOCK_REASONS = ("Fine play", "An objective met", "A Gambit", "Dishonour", "Control’s ruling")
BOUTS_SHOWN = 12


@for_staff
@require_safe
def find(request: Visit) -> HttpResponse:
    """Every name at once. The browser narrows them as Control types."""
    cast = CampaignState(request.campaign).cast
    lands = [(land.region, cast.seat(land.holder_id)) for land in cast.lands.values()]
    return page(request, "hall/overviews/names.html", cast=cast, lands=lands)


@for_staff
def player(request: Visit, pk: int) -> HttpResponse:
    get_object_or_404(request.campaign.players, pk=pk)
    campaign, state = request.campaign, CampaignState(request.campaign)
    seat = state.cast.seats[pk]
    theirs = Bout.objects.filter(riders__player=pk).not_void()
    bout_ids = theirs.order_by("-round__number", "-pk").values_list("pk", flat=True)
    return page(
        request,
        "hall/overviews/player.html",
        seat=seat,
        hides_a_side=state.battlefield.hides_a_side,
        has_a_phone=pk in phones.connected(),
        row=muster.row(state.battlefield, seat, sees_secrets=True),
        lands=[land.region for land in state.cast.lands.values() if land.holder_id == pk],
        bouts=[state.display(bout) for bout in state.bouts_among(bout_ids[:BOUTS_SHOWN])],
        house_form=MembershipForm(campaign, initial={"house": seat.house}),
        alliance_form=AllegianceForm(campaign, initial={"alliance": seat.alliance}),
        hold_form=HoldForm(campaign, auto_id="hold_%s"),
        **_about_purse(request, state, seat.purse_id),
    )


@for_staff
def house(request: Visit, pk: int) -> HttpResponse:
    house = get_object_or_404(request.campaign.houses, pk=pk)
    state = CampaignState(request.campaign)
    members = [
        (
            seat,
            state.holdings[seat.purse_id].owned,
            [land.region for land in state.cast.lands.values() if land.holder_id == seat.pk],
        )
        for seat in state.cast.members(pk)
    ]
    context = _about_purse(request, state, house.purse_id)
    return page(request, "hall/overviews/house.html", house=house, members=members, **context)


@for_staff
def titles(request: Visit, pk: int) -> HttpResponse:
    """Each time that a region has changed hands, the latest first."""
    get_object_or_404(request.campaign.regions, pk=pk)
    moving = events.moving_land(Cast(request.campaign), lambda one: one.grant.region_id == pk)
    transfers = [one for event in moving for one in event.transfers if one.region.pk == pk]
    return page(request, "hall/overviews/titles.html", transfers=transfers[::-1])


def _about_purse(request: Visit, state: CampaignState, purse_id: int) -> dict[str, Any]:
    return {
        "purse": state.holdings[purse_id],
        "statement": Statement.of(purse_id, request.GET.get("page")),
        "award_form": AwardForm(request.campaign),
        "quick_awards": QUICK_AWARDS,
        "stock_reasons": STOCK_REASONS,
    }
