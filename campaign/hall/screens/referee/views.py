from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.accounts import NewMemberForm
from campaign.forms.base import Form, choice, valid
from campaign.hall import postings
from campaign.hall.live.hub import hub
from campaign.hall.screens.referee.tables import Rota
from campaign.models import Account, Role
from campaign.services import accounts
from campaign.views.access import Visit, for_control, for_referee, for_staff
from campaign.views.responses import address, done, done_quietly, page


class PostingForm(Form):
    table = forms.CharField(max_length=30, required=False)


class CallForm(Form):
    is_calling = choice({"yes": True, "no": False})


@for_referee
@require_safe
def my_table(request: Visit) -> HttpResponse:
    """With no table, the tables that nobody has."""
    campaign = request.campaign
    if not request.visitor.is_referee:
        return redirect(address(campaign, "board"))
    table = Rota.of(hub.state(campaign)).table_of(request.account.pk)
    if table is None:
        return page(request, "hall/referee/no_table.html")
    if table.is_a_joust:
        return redirect(address(campaign, "board"))
    return redirect(address(campaign, "battle", table.contest.pk))


@for_referee
@require_safe
def briefing(request: Visit) -> HttpResponse:
    return page(request, "hall/referee/briefing_page.html")


@for_referee
@require_POST
def take_table(request: Visit) -> HttpResponse:
    subject = valid(PostingForm(request.POST))["table"]
    postings.post(request.actor, request.account, subject)
    return done_quietly()


@for_referee
@require_POST
def call(request: Visit) -> HttpResponse:
    is_calling = valid(CallForm(request.POST))["is_calling"]
    postings.call(request.actor, request.account, is_calling=is_calling)
    return done_quietly()


@for_staff
@require_safe
def team(request: Visit) -> HttpResponse:
    campaign, active = request.campaign, Account.objects.filter(is_active=True)
    given = campaign.roles.filter(account__in=active.filter(is_owner=False))
    members = [
        (one.account, one.role, accounts.may_let_back_in(one.account, request.account))
        for one in given.select_related("account").order_by("account__name")
    ]
    adding_form = NewMemberForm(campaign)
    may_add = request.visitor.is_owner and adding_form.strangers.exists()
    return page(
        request,
        "hall/referee/team.html",
        members=members,
        owners=active.filter(is_owner=True),
        adding_form=adding_form if may_add else None,
        roles=list(Role),
        links=accounts.unused().filter(campaign=campaign),
    )


@for_control
@require_POST
def move(request: Visit, pk: int) -> HttpResponse:
    referee = get_object_or_404(Account, roles__campaign=request.campaign, pk=pk)
    subject = valid(PostingForm(request.POST))["table"]
    return done(request, postings.post(request.actor, referee, subject))


@for_control
@require_POST
def answer_call(request: Visit, pk: int) -> HttpResponse:
    referee = get_object_or_404(Account, roles__campaign=request.campaign, pk=pk)
    postings.call(request.actor, referee, is_calling=False)
    return done_quietly()
