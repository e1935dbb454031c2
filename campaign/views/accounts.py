from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.accounts import PasswordForm
from campaign.forms.base import valid
from campaign.models import Account, Role
from campaign.services import accounts
from campaign.views.access import Visit, for_control
from campaign.views.addresses import hall_url
from campaign.views.responses import go, page


@for_control
def team(request: Visit) -> HttpResponse:
    active = Account.objects.filter(is_active=True)
    return page(request, "campaign/team.html", accounts=active, form=PasswordForm())


@for_control
@require_POST
def invite(request: Visit) -> HttpResponse:
    role = Role.ORGANISER if "organiser" in request.POST else Role.CONTROL
    path = reverse("welcome", args=[accounts.invite(request.account, role)])
    return page(request, "campaign/invitation.html", url=hall_url(request, path), path=path)


@for_control
@require_POST
def set_password(request: Visit) -> HttpResponse:
    request.account.set_password(valid(PasswordForm(request.POST))["password"])
    request.account.save()
    update_session_auth_hash(request, request.account)
    return go(request, reverse("team"), "Your password is set.")


@for_control
@require_POST
def dismiss(request: Visit, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    accounts.dismiss(account, by=request.account)
    return go(request, reverse("team"), f"{account} can no longer sign in.")
