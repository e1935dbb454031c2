"""An account's own page, and the server's accounts. A campaign's team is in team.py."""

from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.accounts import OwnershipForm, PasswordForm
from campaign.forms.base import valid
from campaign.models import Account, Invitation
from campaign.services import accounts
from campaign.views.access import Visit, for_any_account, for_owner, not_a_tap
from campaign.views.addresses import hall_url
from campaign.views.responses import go, page


@for_owner
def every_account(request: Visit) -> HttpResponse:
    found = Account.objects.order_by("-is_active", "name").prefetch_related("roles__campaign")
    return page(
        request,
        "campaign/accounts.html",
        accounts=found,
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
    back = reverse("accounts" if request.account.is_owner else "account")
    return go(request, back, "Your password is set.")


@for_owner
@not_a_tap
@require_POST
def invite(request: Visit) -> HttpResponse:
    return show_link(request, accounts.invite_an_owner(request.account), reverse("accounts"))


@for_owner
@not_a_tap
@require_POST
def invite_back(request: Visit, pk: int) -> HttpResponse:
    token = accounts.invite_back(get_object_or_404(Account, pk=pk), by=request.account)
    return show_link(request, token, reverse("accounts"))


@for_owner
@require_POST
def withdraw(request: Visit, pk: int) -> HttpResponse:
    accounts.withdraw(Invitation.objects.filter(pk=pk))
    return go(request, reverse("accounts"), "That link no longer works.")


@for_owner
@require_POST
def change_ownership(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    is_owner = valid(OwnershipForm(request.POST))["is_owner"]
    accounts.change_ownership(account, by=request.account, is_owner=is_owner)
    now = "now an owner" if is_owner else "no longer an owner"
    return go(request, reverse("accounts"), f"{account} is {now}.")


@for_owner
@require_POST
def dismiss(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    accounts.dismiss(account, by=request.account)
    return go(request, reverse("accounts"), f"{account} can no longer sign in.")


def show_link(request: Visit, token: str, back: str) -> HttpResponse:
    path, link = reverse("welcome", args=[token]), accounts.invitation(token)
    url = hall_url(request, path)
    return page(request, "campaign/invitation.html", url=url, path=path, link=link, back=back)
