"""The tabs on which a player only looks: Now and Realm."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.hall.chronicle.statement import Statement
from campaign.hall.live.hub import hub
from campaign.hall.screens.shared.panels.brackets import brackets_at
from campaign.views.access import Visit, for_player
from campaign.views.responses import page
from jousts.services import extras


@for_player
@require_safe
def now(request: Visit) -> HttpResponse:
    return page(request, f"hall/phone/{'my_tilt' if request.campaign.is_tourney else 'now'}.html")


@for_player
@require_safe
def statement(request: Visit) -> HttpResponse:
    statement = Statement.of(request.player.purse_id, request.GET.get("page"))
    return page(request, "hall/phone/statement.html", statement=statement)


@for_player
@require_safe
def realm(request: Visit, table: str = "leaders") -> HttpResponse:
    """It opens on the leaders, since everyone's standings are a lot to push at every payout."""
    has_knockouts = extras.has_knockouts(request.campaign)
    return page(request, "hall/phone/realm.html", table=table, has_knockouts=has_knockouts)


@for_player
@require_safe
def brackets(request: Visit) -> HttpResponse:
    drawn = brackets_at(hub.state(request.campaign))
    return page(request, "hall/phone/brackets.html", brackets=drawn)
