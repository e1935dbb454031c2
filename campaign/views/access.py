"""Every view states who may use it with one of these decorators."""

import functools
import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import add_never_cache_headers
from django_htmx.middleware import HtmxDetails

from campaign.forms.base import Invalid
from campaign.models import Account, Campaign, Player
from campaign.models.fields import REASON_LENGTH
from campaign.rules.refusal import Refusal
from campaign.services.actions import Actor
from campaign.services.snapshot import snapshot
from campaign.views import responses
from campaign.views.visitors import Visitor, seated

View = Callable[..., HttpResponseBase]

WAIVER = "waive:"
# Of each posted value, in an action's record of what was entered.
MAX_KEPT_LENGTH = 500


class Access(StrEnum):
    ANYONE = "anyone"
    PLAYER = "player"
    # Control, and organisers for as long as they only read.
    STAFF = "staff"
    # Not organisers, since these pages hold ways of signing in as someone else.
    CONTROL = "control"

    def admits(self, visitor: Visitor, *, writing: bool = False) -> bool:
        if self is Access.PLAYER:
            return visitor.player is not None
        if self is Access.STAFF and not writing:
            return visitor.account is not None
        return self is Access.ANYONE or visitor.is_control


class Visit(HttpRequest):
    """A request that has been let in. Each view has those of these that its access implies."""

    htmx: HtmxDetails
    access: Access
    visitor: Visitor
    campaign: Campaign
    account: Account
    player: Player
    actor: Actor


def _guard(access: Access) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @functools.wraps(view)
        def guarded(request: HttpRequest, slug: str = "", **parts: Any) -> HttpResponseBase:
            account = request.user if isinstance(request.user, Account) else None
            is_reading = bool(slug) and request.method == "GET"
            with snapshot() if is_reading else nullcontext():
                visit = _identify(cast(Visit, request), access, account, slug)
                response = _serve(view, visit, parts)
            add_never_cache_headers(response)
            return response

        guarded.access = access  # type: ignore[attr-defined]
        return guarded

    return decorate


for_anyone = _guard(Access.ANYONE)
for_player = _guard(Access.PLAYER)
for_staff = _guard(Access.STAFF)
for_control = _guard(Access.CONTROL)


def _identify(visit: Visit, access: Access, account: Account | None, slug: str) -> Visit:
    player = None
    if slug:
        visit.campaign = get_object_or_404(Campaign, slug=slug)
        player = seated(visit.session, visit.campaign)
    visit.access, visit.visitor = access, Visitor(account, player)
    if account:
        visit.account = account
    if player:
        visit.player = player
    is_acting = slug and visit.method == "POST" and access is not Access.ANYONE
    if is_acting and access.admits(visit.visitor, writing=True):
        visit.actor = _actor(visit)
    return visit


def _serve(view: View, visit: Visit, parts: dict[str, Any]) -> HttpResponseBase:
    if not visit.access.admits(visit.visitor, writing=visit.method not in ("GET", "HEAD")):
        return _turn_away(visit)
    try:
        return view(visit, **parts)
    except Invalid as invalid:
        return responses.invalid(visit, invalid.form)
    except Refusal as refusal:
        return responses.refused(visit, refusal, can_overrule=visit.access is Access.STAFF)
    except OperationalError as error:
        return responses.not_stored(visit, error)


def _turn_away(visit: Visit) -> HttpResponse:
    if visit.method != "GET" or visit.htmx:
        raise PermissionDenied
    if visit.access is Access.PLAYER:
        return redirect("join")
    if visit.visitor.account:
        raise PermissionDenied
    return redirect_to_login(visit.get_full_path())


def _actor(visit: Visit) -> Actor:
    posted = {name: [_text(v) for v in values] for name, values in sorted(visit.POST.lists())}
    entered = {
        _text(name): values
        for name, values in posted.items()
        if not name.startswith(WAIVER) and name not in ("key", "csrfmiddlewaretoken")
    }
    waivers = {
        name.removeprefix(WAIVER): max(values, key=bool)[:REASON_LENGTH]
        for name, values in posted.items()
        if name.startswith(WAIVER)
    }
    as_player = visit.access is Access.PLAYER
    name = visit.player.name if as_player else visit.account.name
    return Actor(
        visit.campaign,
        name,
        account=None if as_player else visit.account,
        player_id=visit.player.pk if as_player else None,
        key=action_key(visit, name, [(field, visit.POST.getlist(field)) for field in entered]),
        seen=_seen(visit.POST.get("seen")),
        waivers=waivers,
        entered=entered,
    )


def action_key(request: HttpRequest, *content: object) -> str:
    """The same form sent again is one action. Changed and sent again, it is another."""
    if not (key := request.POST.get("key")):
        return ""
    return hashlib.sha256(ascii((key, request.path, content)).encode()).hexdigest()


def _seen(posted: str | None) -> int | None:
    if posted is None:
        return None
    # No action has the id 0, so nonsense is refused as stale.
    return int(posted) if posted.isdecimal() and len(posted) < 19 else 0


def _text(posted: str) -> str:
    return posted.replace("\0", "").strip()[:MAX_KEPT_LENGTH]
