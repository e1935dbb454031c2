"""One page at several addresses, which differ in what stands beside the Board's rows."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.hall.live.hub import hub
from campaign.hall.screens.battles.views.table import find_battle
from campaign.hall.screens.referee.tables import Rota
from campaign.views.access import Visit, for_referee
from campaign.views.responses import address, page
from jousts.views.finding import find_bout


@for_referee
def board(request: Visit) -> HttpResponse:
    return _board(request, "")


@for_referee
def who_rides(request: Visit) -> HttpResponse:
    return _board(request, "riders")


@for_referee
def bout(request: Visit, pk: int) -> HttpResponse:
    return _board(request, "table", find_bout(request, pk).pk)


@for_referee
def battle(request: Visit, pk: int) -> HttpResponse:
    return _board(request, "battle", find_battle(request, pk).pk)


def _board(request: Visit, pane: str, pane_number: int = 0) -> HttpResponse:
    if request.visitor.is_referee:
        return _one_table(request, pane, pane_number)
    asked = request.GET.get("joust", "")
    return page(
        request,
        "hall/board/page.html",
        pane=pane,
        pane_number=pane_number,
        joust=int(asked) if asked.isdecimal() and len(asked) < 19 else 0,
    )


def _one_table(request: Visit, pane: str, pane_number: int) -> HttpResponse:
    """A referee's Board has only their own joust. At a battle, it has no rows at all."""
    table = Rota.of(hub.state(request.campaign)).table_of(request.account.pk)
    joust = table.contest.pk if table and table.is_a_joust else 0
    if not (joust or pane):
        return redirect(address(request.campaign, "my-table"))
    return page(request, "hall/referee/table.html", pane=pane, pane_number=pane_number, joust=joust)
