"""Adding to the cast, and the campaign's settings."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from campaign.forms.base import CampaignForm, valid
from campaign.forms.setup import HouseForm, NameForm, NewPlayerForm, NewRegionForm, SettingsForm
from campaign.models import Action
from campaign.rules import heraldry
from campaign.services import setup
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done, go, page


@for_staff
def cast_list(request: Visit) -> HttpResponse:
    cast = Cast(request.campaign)
    lands = [(land.region, cast.seats.get(land.holder_id or 0)) for land in cast.lands.values()]
    houses = [
        (
            house,
            [seat for seat in cast.seats.values() if seat.house == house],
            [(region, holder) for region, holder in lands if region.home_id == house.pk],
        )
        for house in cast.houses.values()
    ]
    return page(request, "campaign/cast.html", houses=houses, alliances=cast.alliances.values())


@for_staff
def add_house(request: Visit) -> HttpResponse:
    arms = heraldry.arms(request.campaign.houses.count())
    return _add(request, HouseForm, setup.add_house, "Add a House", arms)


@for_staff
def add_player(request: Visit) -> HttpResponse:
    return _add(request, NewPlayerForm, setup.add_player, "Add a player", request.GET.dict())


@for_staff
def add_region(request: Visit) -> HttpResponse:
    return _add(request, NewRegionForm, setup.add_region, "Add a region", request.GET.dict())


@for_staff
def add_alliance(request: Visit) -> HttpResponse:
    return _add(request, NameForm, setup.add_alliance, "Add an alliance", {})


@for_staff
def settings(request: Visit) -> HttpResponse:
    if request.method == "POST":
        values = valid(SettingsForm(request.POST))
        return done(request, setup.configure(request.actor, request.campaign, values))
    return page(request, "campaign/settings.html", form=SettingsForm(instance=request.campaign))


def _add(
    request: Visit,
    form: type[CampaignForm],
    service: Callable[..., Action],
    heading: str,
    initial: dict[str, Any],
) -> HttpResponse:
    if request.method != "POST":
        blank = form(request.campaign, initial=initial)
        return page(request, "campaign/add.html", heading=heading, form=blank)
    action = service(request.actor, **valid(form(request.campaign, request.POST)))
    again = "another" in request.POST
    return go(
        request, request.get_full_path() if again else address(request.campaign, "cast"), action
    )
