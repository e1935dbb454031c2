"""Every view states who may use it with one of these decorators."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from http import HTTPStatus
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from campaign.forms.base import Invalid
from campaign.models import Account, Campaign, Player, Role
from campaign.models.campaign import campaign_by_slug
from campaign.rules.refusal import Refusal
from campaign.services.actions import Actor
from campaign.services.snapshot import snapshot
from campaign.views import responses
from campaign.views.actors import TapForm, actor_of, require_tap, subject_of
from campaign.views.visitors import Visitor, seated

View = Callable[..., HttpResponseBase]


class Access(StrEnum):
    ANYONE = "anyone"
    PLAYER = "player"
    # Any account, for what is its own.
    ACCOUNT = "account"
    # Bouts, battles, Day Break's papers and orders, and awards.
    REFEREE = "referee"
    # The rest of the game: phases, jousts, the cast, settings, the Chronicle and the export.
    STAFF = "staff"
    # Players' codes and notes, the campaign's team, and whatever destroys.
    CONTROL = "control"
    # The server's accounts and backups, and new campaigns.
    OWNER = "owner"

    def admits(self, visitor: Visitor, *, writing: bool = False) -> bool:
        match self:
            case Access.ANYONE:
                return True
            case Access.PLAYER:
                return visitor.player is not None
            case Access.ACCOUNT:
                return visitor.account is not None
            case Access.OWNER:
                return visitor.is_owner
            case _:
                allowed = MAY[visitor.role].get(self) if visitor.role else None
                return allowed == WRITE or (allowed == READ and not writing)


READ, WRITE = "read", "read and write"
# What each role may do in its campaign. Routes, panels and sockets all go by this.
MAY = {
    Role.REFEREE: {Access.REFEREE: WRITE},
    Role.ORGANISER: {Access.REFEREE: READ, Access.STAFF: READ},
    Role.CONTROL: {Access.REFEREE: WRITE, Access.STAFF: WRITE, Access.CONTROL: WRITE},
}


class Visit(HttpRequest):
    """A request that has been let in. Each view has those of these that its access implies."""

    htmx: HtmxDetails
    access: Access
    visitor: Visitor
    campaign: Campaign
    account: Account
    player: Player
    # Whose page it is, and what the page names them by.
    who: Account | Player
    acting_as: str
    actor: Actor


def for_anyone(view: View) -> View:
    return _guard(view, Access.ANYONE)


def for_player(view: View) -> View:
    return _guard(view, Access.PLAYER)


def for_any_account(view: View) -> View:
    return _guard(view, Access.ACCOUNT)


def for_referee(view: View) -> View:
    return _guard(view, Access.REFEREE)


def for_staff(view: View) -> View:
    return _guard(view, Access.STAFF)


def for_control(view: View) -> View:
    return _guard(view, Access.CONTROL)


def for_owner(view: View) -> View:
    return _guard(view, Access.OWNER)


def kept_for_good(view: View) -> View:
    """Goes outside `for_anyone`, on a public file whose address changes whenever it does."""

    @functools.wraps(view)
    def kept(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        response = view(request, **parts)
        if response.status_code == HTTPStatus.OK:
            response["Cache-Control"] = "private, max-age=31536000, immutable"
            del response["Expires"]
        return response

    return kept


def not_a_tap(view: View) -> View:
    """For a post that records nothing in the game, and is answered with a page of its own."""
    view.is_tap = False  # type: ignore[attr-defined]
    return view


def _guard(view: View, access: Access) -> View:
    @never_cache
    @functools.wraps(view)
    def guarded(request: HttpRequest, slug: str = "", **parts: Any) -> HttpResponseBase:
        # Before the snapshot, which is read-only: finding a login lapsed deletes its session.
        account = request.user if isinstance(request.user, Account) else None
        with snapshot() if slug and request.method == "GET" else nullcontext():
            visit = _identify(request, access, account, slug)
            return _run(view, visit, parts) if _admit(visit) else _turn_away(visit)

    guarded.access = access  # type: ignore[attr-defined]
    return guarded


def _identify(request: HttpRequest, access: Access, account: Account | None, slug: str) -> Visit:
    visit, player = cast(Visit, request), None
    visit.access, visit.visitor = access, Visitor(account)
    if slug:
        visit.campaign = responses.found(campaign_by_slug.first(slug))
        player = seated(visit.session, visit.campaign)
        visit.visitor = Visitor.in_campaign(visit.campaign.pk, account, player)
    if account:
        visit.account = account
    if player:
        visit.player = player
    return visit


def _admit(visit: Visit) -> bool:
    if not visit.access.admits(visit.visitor, writing=visit.method not in ("GET", "HEAD")):
        return False
    if visit.access is not Access.ANYONE:
        act_as(visit, visit.player if visit.access is Access.PLAYER else visit.account)
    return True


def act_as(visit: Visit, who: Account | Player) -> None:
    """Whose taps the page's forms will be."""
    visit.who, visit.acting_as = who, subject_of(who)


def _run(view: View, visit: Visit, parts: dict[str, Any]) -> HttpResponseBase:
    """The view's answer, or else why nothing was recorded."""
    try:
        if visit.method == "POST" and getattr(view, "is_tap", True):
            _take_tap(visit)
        if any(
            isinstance(part, int) and part > BigIntegerField.MAX_BIGINT for part in parts.values()
        ):
            raise Http404
        return view(visit, **parts)
    except OperationalError as error:
        return responses.not_stored(visit, error)
    except (Invalid, Refusal, Http404) as failure:
        # A tap whose answer was lost can come again after its form has stopped making sense.
        if recorded := hasattr(visit, "actor") and visit.actor.recorded():
            return responses.done(visit, recorded)
        if isinstance(failure, Invalid):
            return responses.invalid(visit, failure.form)
        if isinstance(failure, Refusal):
            return responses.refused(visit, failure, _acting_role(visit))
        raise


def _take_tap(visit: Visit) -> None:
    """One who comes to change a campaign is given an actor. A stranger changes nothing."""
    if visit.access is Access.ANYONE:
        return
    if hasattr(visit, "campaign"):
        may_overrule = _acting_role(visit) is Role.CONTROL
        visit.actor = actor_of(visit, visit.campaign, visit.who, may_overrule=may_overrule)
    else:
        require_tap(visit, visit.who, TapForm)


def _acting_role(visit: Visit) -> Role | None:
    """None at a player's address, even in a browser where Control is signed in too."""
    return None if visit.access is Access.PLAYER else visit.visitor.role


def _turn_away(visit: Visit) -> HttpResponse:
    if visit.method != "GET" or visit.htmx:
        raise PermissionDenied
    if visit.access is Access.PLAYER:
        return redirect("join")
    if visit.visitor.account:
        raise PermissionDenied
    return redirect_to_login(visit.get_full_path())
