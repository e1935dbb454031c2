"""Who each socket is. A hall reconnects all at once, so this is asked of many at a time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import Account, Campaign, Player, Role
from campaign.views.visitors import Visitor, link_held


class JoinRequest(NamedTuple):
    slug: str
    session: str


class Identity(NamedTuple):
    campaign_id: int
    visitor: Visitor


class Credentials(NamedTuple):
    """What a socket was let in with."""

    # Its id, and its role in the campaign.
    account: tuple[int, Role] | None
    session: str
    link: str | None

    @classmethod
    def of(cls, visitor: Visitor, session: str) -> "Credentials":
        account, player = visitor.account, visitor.player
        known = (account.pk, visitor.role) if account and visitor.role else None
        return cls(known, session, player.link if player else None)


def identify(requests: Sequence[JoinRequest]) -> list[Identity | None]:
    """Who each one is in the campaign that it names, or None if there is no such campaign."""
    slugs = {request.slug for request in requests}
    campaigns = dict(Campaign.objects.filter(slug__in=slugs).values_list("slug", "pk"))
    current = Session.objects.filter(expire_date__gt=timezone.now())
    rows = current.in_bulk({request.session for request in requests})
    sessions = {key: row.get_decoded() for key, row in rows.items()}
    links = [link_held(sessions.get(k.session, {}), campaigns.get(k.slug, 0)) for k in requests]
    players = Player.objects.filter(retired=False).in_bulk(set(links), field_name="link")
    accounts = {key: _account(key) for key, held in sessions.items() if auth.SESSION_KEY in held}
    return [
        Identity(pk, Visitor.in_campaign(pk, accounts.get(request.session), players.get(link)))
        if (pk := campaigns.get(request.slug))
        else None
        for request, link in zip(requests, links, strict=True)
    ]


def lapsed(campaign: Campaign, present: Collection[Credentials]) -> set[Credentials]:
    links = set(campaign.players.filter(retired=False).order_by().values_list("link", flat=True))
    gone = {held for held in present if held.link and held.link not in links}
    if staff := [held for held in present if held.account]:
        active = Account.objects.filter(is_active=True)
        owners = active.filter(is_owner=True).values_list("pk", flat=True)
        accounts = {(pk, Role.CONTROL.value) for pk in owners}
        accounts.update(campaign.roles.filter(account__in=active).values_list("account", "role"))
        sessions = Session.objects.filter(pk__in=[held.session for held in staff])
        keys = set(sessions.values_list("pk", flat=True))
        gone |= {held for held in staff if held.account not in accounts or held.session not in keys}
    return gone


def _account(session_key: str) -> Account | None:
    """By Django's own check, which knows of changed passwords and closed accounts."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Account) else None
