from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.accounts import PasswordForm, RoleForm
from campaign.forms.base import valid
from campaign.models import Account, Role
from campaign.services import accounts
from campaign.views.access import Visit, for_any_account, for_control, not_a_tap
from campaign.views.addresses import hall_url
from campaign.views.responses import go, page


@for_control
def team(request: Visit) -> HttpResponse:
    return page(
        request,
        "campaign/team.html",
        accounts=Account.objects.order_by("-is_active", "name"),
        links=accounts.unused(),
        form=PasswordForm(),
    )


@for_any_account
def own_account(request: Visit) -> HttpResponse:
    return page(request, "campaign/account.html", form=PasswordForm())


@for_any_account
@require_POST
def set_password(request: Visit) -> HttpResponse:
    accounts.set_password(request.account, valid(PasswordForm(request.POST))["password"])
    update_session_auth_hash(request, request.account)
    back = reverse("team" if request.account.is_control else "account")
    return go(request, back, "Your password is set.")


@for_control
@not_a_tap
@require_POST
def invite(request: Visit) -> HttpResponse:
    role = Role.ORGANISER if "organiser" in request.POST else Role.CONTROL
    return _show_link(request, accounts.invite(request.account, role))


@for_control
@not_a_tap
@require_POST
def invite_back(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    return _show_link(request, accounts.invite_back(account, by=request.account))


@for_control
@require_POST
def withdraw(request: Visit, pk: int) -> HttpResponse:
    accounts.withdraw(pk)
    return go(request, reverse("team"), "That link no longer works.")


@for_control
@require_POST
def change_role(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    accounts.change_role(account, valid(RoleForm(request.POST))["role"], by=request.account)
    now = "Control" if account.is_control else "an organiser, and can only read"
    return go(request, reverse("team"), f"{account} is now {now}.")


@for_control
@require_POST
def dismiss(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    accounts.dismiss(account, by=request.account)
    return go(request, reverse("team"), f"{account} can no longer sign in.")


def _show_link(request: Visit, token: str) -> HttpResponse:
    path, link = reverse("welcome", args=[token]), accounts.invitation(token)
    url = hall_url(request, path)
    return page(request, "campaign/invitation.html", url=url, path=path, link=link)
