from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.forms.accounts import code_form
from campaign.forms.base import valid
from campaign.forms.setup import NewCampaignForm
from campaign.models import Campaign, Ending
from campaign.services import accounts, setup
from campaign.views.access import Visit, for_any_account, for_anyone, for_owner
from campaign.views.actors import action_key
from campaign.views.responses import address, go, page
from campaign.views.visitors import seats_taken


@for_anyone
def home(request: Visit) -> HttpResponseBase:
    if request.visitor.account:
        return _list_campaigns(request)
    seats = seats_taken(request.session)
    if len(seats) == 1:
        return redirect(address(seats[0].campaign, "ledger"))
    # In a hall, whoever asks is there to watch. Hosted, it could be anyone.
    on_show = () if settings.HOSTED else _listed(Campaign.objects.all(), archived=False)
    return page(request, "campaign/join.html", form=code_form(), seats=seats, campaigns=on_show)


@for_any_account
def _list_campaigns(request: Visit) -> HttpResponse:
    theirs = accounts.campaigns_of(request.account)
    return page(
        request,
        "campaign/campaigns.html",
        campaigns=_listed(theirs, archived=False),
        archived=_listed(theirs, archived=True),
        form=NewCampaignForm(),
    )


def _listed(campaigns: QuerySet[Campaign], *, archived: bool) -> QuerySet[Campaign]:
    has_ended = Exists(Ending.objects.filter(campaign=OuterRef("pk")))
    return campaigns.filter(archived=archived).annotate(has_ended=has_ended)


@for_owner
@require_POST
def create_campaign(request: Visit) -> HttpResponse:
    name = valid(NewCampaignForm(request.POST))["name"]
    campaign = setup.create_campaign(name, request.account, key=action_key(request, name))
    return go(request, address(campaign, "set-up"))


@for_anyone
def enter(request: Visit) -> HttpResponse:
    visitor = request.visitor
    if visitor.role:
        screen = "my-table" if visitor.is_referee else "desk"
    else:
        screen = "ledger" if visitor.player else "herald"
    return redirect(address(request.campaign, screen))
