"""Signing in and out."""

from typing import cast

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.forms.accounts import SignInForm, WelcomeForm, code_form
from campaign.models import Account, Campaign, Player, Role
from campaign.rules.refusal import Refusal
from campaign.services import accounts, codes, signin
from campaign.views.access import Visit, for_anyone
from campaign.views.responses import address, failed, go, page
from campaign.views.throttle import throttled
from campaign.views.visitors import leave_seat, take_seat

sign_in = for_anyone(
    throttled(
        LoginView.as_view(template_name="campaign/sign_in.html", authentication_form=SignInForm)
    )
)


@for_anyone
@throttled
def join(request: Visit) -> HttpResponse:
    form = code_form(request.POST or None)
    if form.is_valid():
        try:
            return _seat(request, codes.owner(**form.cleaned_data))
        except Refusal as refusal:
            form.add_error("code", refusal.sentence)
    return page(request, "campaign/join.html", form=form)


@for_anyone
def follow_link(request: Visit, link: str) -> HttpResponse:
    if player := signin.by_link(link):
        return _seat(request, player)
    return _dead_link(request, "That link has been replaced. Ask Control for your new one.")


@for_anyone
def welcome(request: Visit, token: str) -> HttpResponse:
    """Only a POST spends the link, so a chat app's preview of it cannot."""
    link = accounts.invitation(token)
    if link is None:
        if request.visitor.account:
            return _onward(request)
        return _dead_link(
            request,
            "That link is used or out of date. Ask Control for another. "
            "At the laptop, start Tiltyard again, or run “tiltyard link”.",
        )
    if link.from_console and link.account:
        # The app's launcher gave it straight to this browser, so nobody can have previewed it.
        account = accounts.accept(link, "", "")
        if not request.visitor.is_owner:
            auth.login(request, account)
        return _onward(request)
    # An account that helps with another campaign joins this one as itself.
    signed_in = request.visitor.account
    if not (signed_in and link.campaign and signed_in.role_in(link.campaign.pk) is None):
        signed_in = None
    posted = request.POST.dict() if request.method == "POST" else None
    form = WelcomeForm(link, posted, is_signed_in=signed_in is not None)
    if form.is_valid():
        said = form.cleaned_data
        try:
            name, password = said.get("name", ""), said.get("password", "")
            auth.login(request, accounts.accept(link, name, password, signed_in=signed_in))
            return _to_work(link.campaign, link.role) if link.campaign else _onward(request)
        except Refusal as refusal:
            form.add_error(refusal.field or None, refusal.sentence)
    known = Account.objects.all() if link.from_console else ()
    return page(
        request, "campaign/welcome.html", form=form, link=link, known=known, signed_in=signed_in
    )


@for_anyone
@require_POST
def sign_out(request: Visit) -> HttpResponse:
    """Of one seat, if the form names it, since Control may be trying a player's phone."""
    if seat := request.POST.get("seat"):
        leave_seat(request.session, seat)
    else:
        auth.logout(request)
    return go(request, "/")


def _seat(request: Visit, player: Player) -> HttpResponse:
    take_seat(request.session, player)
    # Control looking at a player's ledger says nothing of that player's phone.
    account = request.visitor.account
    if not (account and account.role_in(player.campaign_id) is Role.CONTROL):
        signin.note_arrival(player)
    return redirect(address(player.campaign, "ledger"))


def _to_work(campaign: Campaign, role: str) -> HttpResponse:
    return redirect(address(campaign, "briefing" if role == Role.REFEREE else "campaign"))


def _onward(request: Visit) -> HttpResponse:
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None)
    if is_ours:
        return redirect(asked)
    # An owner has more to do on the list of campaigns than to choose one.
    account = cast(Account, request.user)
    theirs = [] if account.is_owner else list(accounts.campaigns_of(account))
    return redirect(address(theirs[0], "campaign") if len(theirs) == 1 else "home")


def _dead_link(request: Visit, sentence: str) -> HttpResponse:
    return failed(request, sentence, status=404, heading="This link no longer works")
