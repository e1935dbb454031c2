"""Who has which role in one campaign."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.accounts import NewMemberForm, RoleChangeForm, RoleForm
from campaign.forms.base import valid
from campaign.models import Account, Invitation, Role
from campaign.services import accounts
from campaign.views.access import Visit, for_control, for_owner, not_a_tap
from campaign.views.accounts import show_link
from campaign.views.responses import address, go


@for_control
@not_a_tap
@require_POST
def invite(request: Visit) -> HttpResponse:
    role = valid(RoleForm(request.POST))["role"]
    token = accounts.invite(request.account, request.campaign, role)
    return show_link(request, token, address(request.campaign, "team"))


@for_control
@not_a_tap
@require_POST
def invite_back(request: Visit, pk: int) -> HttpResponse:
    token = accounts.invite_back(get_object_or_404(_members(request), pk=pk), by=request.account)
    return show_link(request, token, address(request.campaign, "team"))


@for_control
@require_POST
def change_role(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(_members(request), pk=pk)
    return _give(request, account, valid(RoleChangeForm(request.POST))["role"])


@for_owner
@require_POST
def add(request: Visit) -> HttpResponse:
    """Only an owner sees the server's other accounts."""
    said = valid(NewMemberForm(request.campaign, request.POST))
    return _give(request, said["account"], said["role"])


def _give(request: Visit, account: Account, role: Role | None) -> HttpResponse:
    accounts.change_role(account, request.campaign, role, by=request.account)
    now = f"is now {role.with_article}" if role else "has left the team"
    return go(request, address(request.campaign, "team"), f"{account} {now}.")


@for_control
@require_POST
def withdraw(request: Visit, pk: int) -> HttpResponse:
    link = get_object_or_404(Invitation, campaign=request.campaign, pk=pk)
    accounts.withdraw(Invitation.objects.filter(pk=link.pk))
    return go(request, address(request.campaign, "team"), "That link no longer works.")


def _members(request: Visit) -> QuerySet[Account]:
    return Account.objects.filter(roles__campaign=request.campaign)
