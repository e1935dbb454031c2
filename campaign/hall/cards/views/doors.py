"""Who has connected. A sign-in is not an action and wakes no screen, so this page asks."""

from typing import Any

from django.http import HttpResponse

from campaign.hall.cards.views.printing import address_form
from campaign.services.cast import Cast
from campaign.services.presence import phones
from campaign.views.access import Visit, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import page


@for_staff
def doors(request: Visit) -> HttpResponse:
    if request.htmx:
        return page(request, "hall/cards/doors.html#arrivals", **_arrivals(request))
    return page(
        request,
        "hall/cards/doors.html",
        hall_url=hall_url(request),
        address_form=address_form(request),
        **_arrivals(request),
    )


def _arrivals(request: Visit) -> dict[str, Any]:
    times = dict(request.campaign.players.exclude(signed_in=None).values_list("pk", "signed_in"))
    seats = Cast(request.campaign).playing
    arrived = [(seat, times[seat.pk]) for seat in seats if seat.pk in times]
    return {
        "total": len(seats),
        "connected": phones.connected() & {seat.pk for seat in seats},
        "awaited": [seat for seat in seats if seat.pk not in times],
        "arrived": sorted(arrived, key=lambda arrival: arrival[1], reverse=True),
    }
