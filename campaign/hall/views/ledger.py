"""A player's phone."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaign.forms.base import tokens, valid
from campaign.forms.purses import GiftForm
from campaign.services import awards, statements
from campaign.views.access import Visit, for_player
from campaign.views.banners import lend_or_recall, loans_context
from campaign.views.responses import done, page

LINES_A_PAGE = 50


@for_player
def ledger(request: Visit) -> HttpResponse:
    return page(request, "hall/ledger/ledger.html")


@for_player
def statement(request: Visit) -> HttpResponse:
    purse = request.player.purse_id
    shown = Paginator(statements.lines_of(purse), LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = [statements.StatementLine.of(line, purse) for line in shown]
    return page(request, "hall/ledger/statement.html", page=shown, lines=lines)


@for_player
def banners(request: Visit) -> HttpResponse:
    if request.method == "POST":
        return lend_or_recall(request, request.player)
    context = loans_context(request, request.player, sees_secrets=False)
    return page(request, "hall/ledger/banners.html", **context)


@for_player
def give(request: Visit) -> HttpResponse:
    if request.method != "POST":
        return page(request, "hall/ledger/give.html", form=GiftForm(request.campaign))
    gift = valid(GiftForm(request.campaign, request.POST))
    action = awards.give(
        request.actor, request.player, gift["receiver"], tokens(gift), gift["words"]
    )
    return done(request, action)


@for_player
def standings(request: Visit) -> HttpResponse:
    return page(request, "hall/ledger/standings.html")
