"""One page at several addresses, which differ in what stands beside the Board's rows."""

from django.http import HttpResponse

from campaign.hall import demo
from campaign.hall.screens.battles.views.table import find_battle
from campaign.views.access import Visit, for_staff
from campaign.views.responses import page
from jousts.views.finding import find_bout


@for_staff
def board(request: Visit) -> HttpResponse:
    return _board(request, "")


@for_staff
def who_rides(request: Visit) -> HttpResponse:
    return _board(request, "riders")


@for_staff
def bout(request: Visit, pk: int) -> HttpResponse:
    return _board(request, "table", find_bout(request, pk).pk)


@for_staff
def battle(request: Visit, pk: int) -> HttpResponse:
    return _board(request, "battle", find_battle(request, pk).pk)


def _board(request: Visit, pane: str, pane_number: int = 0) -> HttpResponse:
    asked = request.GET.get("joust", "")
    return page(
        request,
        "hall/board/page.html",
        pane=pane,
        pane_number=pane_number,
        joust=int(asked) if asked.isdecimal() and len(asked) < 19 else 0,
        # Their links sign in as them, which an organiser may not do.
        riders_to_try=demo.riders_to_try(request.campaign) if request.visitor.is_control else [],
    )
