"""One page for each player, House, alliance and region."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.forms import setup as forms
from campaign.forms.battles import GrantForm
from campaign.forms.purses import AwardForm
from campaign.hall.chronicle import events
from campaign.hall.chronicle.statement import Statement
from campaign.hall.live.hub import hub
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.people.roll import land_by_holder
from campaign.models import Alliance, House, Named, Player, Region
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import miscasts
from campaign.services.battlefield import muster
from campaign.services.presence import phones
from campaign.views.access import Visit, for_referee
from campaign.views.addresses import hall_url
from campaign.views.responses import address, page
from jousts.models import Bout

QUICK_AWARDS = {"renown": (1, 2, 3, 5), "infamy": (1, 2, 3)}
STOCK_REASONS = ("Fine play", "An objective met", "A Gambit", "Dishonour", "Control’s ruling")
BOUTS_SHOWN = 12

Context = dict[str, Any]


@for_referee
@require_safe
def member(request: Visit, kind: type[Named], pk: int) -> HttpResponse:
    campaign, noun = request.campaign, str(kind._meta.model_name)
    # Its page can be open, and fetching itself, as it is deleted.
    if deletion := miscasts.deletion_of(campaign, kind, pk):
        messages.success(request, str(deletion))
        return redirect(address(campaign, "cast"))
    thing, state = get_object_or_404(kind, campaign=campaign, pk=pk), hub.state(campaign)
    return page(
        request,
        f"hall/people/{noun}.html",
        thing=thing,
        edit_at=address(campaign, f"edit-{noun}", pk),
        form=forms.EDIT_FORMS[kind](campaign, initial=model_to_dict(thing)),
        **_if_miscast(state, thing),
        **ABOUT[kind](request, state, thing),
    )


def _about_player(request: Visit, state: CampaignState, player: Player) -> Context:
    campaign, seat = state.campaign, state.cast.seats[player.pk]
    theirs = Bout.objects.filter(riders__player=player).not_void()
    bout_ids = theirs.order_by("-round__number", "-pk").values_list("pk", flat=True)
    path = reverse("link", args=[player.link])
    return _about_purse(request, state, seat.purse_id) | {
        "seat": seat,
        "hides_a_side": state.battlefield.hides_a_side,
        "has_a_phone": player.pk in phones.connected(),
        "row": muster.row(state.battlefield, seat, sees_secrets=True),
        "lands": land_by_holder(state.cast)[player.pk],
        "bouts": [state.display(bout) for bout in state.bouts_among(bout_ids[:BOUTS_SHOWN])],
        "path": path,
        "url": hall_url(request, path),
        "house_form": forms.MembershipForm(campaign, initial={"house": seat.house}),
        "alliance_form": forms.AllegianceForm(campaign, initial={"alliance": seat.alliance}),
        "hold_form": forms.HoldForm(campaign, auto_id="hold_%s"),
        "grant_form": GrantForm(auto_id="grant_%s"),
        "recast_form": forms.RecastForm(campaign, auto_id="recast_%s"),
    }


def _about_body(request: Visit, state: CampaignState, body: House | Alliance) -> Context:
    """Its total is its own purse and its members' (L2)."""
    held, land = state.holdings, land_by_holder(state.cast)
    seats = [seat for seat in state.cast.playing if body in (seat.house, seat.alliance)]
    owners: list[int] = [body.purse_id, *(seat.purse_id for seat in seats)]
    return _about_purse(request, state, body.purse_id) | {
        "members": [(seat, held[seat.purse_id].owned, land[seat.pk]) for seat in seats],
        "total": sum((held[purse_id].owned for purse_id in owners), Tokens()),
    }


def _about_house(request: Visit, state: CampaignState, house: House) -> Context:
    cast = state.cast
    home = [land for land in cast.lands.values() if land.region.home_id == house.pk]
    homeland = [(land.region, cast.seat(land.holder_id)) for land in home]
    return _about_body(request, state, house) | {"homeland": homeland}


def _about_region(request: Visit, state: CampaignState, region: Region) -> Context:
    holder_id = state.cast.lands[region.pk].holder_id
    moving = events.moving_land(state.cast, lambda one: one.grant.region_id == region.pk)
    transfers = [one for event in moving for one in event.transfers if one.region == region]
    neighbours = sorted(state.cast.lands[pk].region.name for pk in state.cast.neighbours(region.pk))
    return {
        "neighbours": listed(neighbours) if neighbours else "",
        "holder": state.cast.seat(holder_id),
        "holder_form": forms.HandOverForm(state.campaign, initial={"holder": holder_id}),
        "transfers": transfers[::-1],
    }


ABOUT: dict[type[Named], Callable[[Visit, CampaignState, Any], Context]] = {
    Player: _about_player,
    House: _about_house,
    Alliance: _about_body,
    Region: _about_region,
}


def _about_purse(request: Visit, state: CampaignState, purse_id: int) -> Context:
    return {
        "purse": state.holdings[purse_id],
        "statement": Statement.of(purse_id, request.GET.get("page")),
        "award_form": AwardForm(state.campaign),
        "quick_awards": QUICK_AWARDS,
        "stock_reasons": STOCK_REASONS,
    }


def _if_miscast(state: CampaignState, thing: Named) -> Context:
    if miscasts.obstacle(state.cast, state.today, thing):
        return {}
    contents = miscasts.contents(state.cast, thing)
    can_move = contents or isinstance(thing, Player | Region)
    return {
        "is_untouched": True,
        "contents": listed(contents) if contents else "",
        "rehouse_form": forms.RehouseForm(state.campaign, auto_id="right_%s") if can_move else None,
    }
