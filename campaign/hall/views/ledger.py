"""A player's phone."""

from django.http import HttpResponse

from campaign.forms.base import tokens, valid
from campaign.forms.purses import GiftForm
from campaign.hall.chronicle.statement import Statement
from campaign.hall.live.panels.brackets import brackets_at
from campaign.hall.live.state import CampaignState
from campaign.services import gifts
from campaign.services.today import Today
from campaign.views.access import Visit, for_player
from campaign.views.banners import lend_or_recall, loans_context
from campaign.views.responses import done, page


@for_player
def ledger(request: Visit) -> HttpResponse:
    folder = "tourney" if request.campaign.is_tourney else "ledger"
    return page(request, f"hall/{folder}/ledger.html")


@for_player
def statement(request: Visit) -> HttpResponse:
    statement = Statement.of(request.player.purse_id, request.GET.get("page"))
    return page(request, "hall/ledger/statement.html", statement=statement)


@for_player
def banners(request: Visit) -> HttpResponse:
    if request.method == "POST":
        return lend_or_recall(request, request.player)
    context = loans_context(request, request.player, sees_secrets=False)
    return page(request, "hall/ledger/banners.html", **context)


@for_player
def give(request: Visit) -> HttpResponse:
    if request.method != "POST":
        form, today = GiftForm(request.campaign), Today.of(request.campaign)
        form.leave_out(request.player)
        return page(request, "hall/ledger/give.html", form=form, today=today)
    gift = valid(GiftForm(request.campaign, request.POST))
    action = gifts.give(
        request.actor, request.player, gift["receiver"], tokens(gift), gift["words"]
    )
    return done(request, action)


@for_player
def leaders(request: Visit) -> HttpResponse:
    """The tab opens on these, since everyone's standings are a lot to push at every payout."""
    return page(request, "hall/ledger/standings.html", table="leaders")


@for_player
def standings(request: Visit) -> HttpResponse:
    return page(request, "hall/ledger/standings.html", table="standings")


@for_player
def realm(request: Visit) -> HttpResponse:
    return page(request, "hall/ledger/realm.html")


@for_player
def brackets(request: Visit) -> HttpResponse:
    drawn = brackets_at(CampaignState(request.campaign))
    return page(request, "hall/ledger/brackets.html", brackets=drawn)
