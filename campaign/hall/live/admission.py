"""Who each socket is. A hall reconnects all at once, so this is asked of many at a time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import Account, Campaign, CampaignRole, Player, Role
from campaign.models.prepared import Prepared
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
    # Restoring another laptop's backup can put another campaign under the same id.
    slug: str

    @classmethod
    def of(cls, visitor: Visitor, request: JoinRequest) -> "Credentials":
        account, player = visitor.account, visitor.player
        known = (account.pk, visitor.role) if account and visitor.role else None
        return cls(known, request.session, player.link if player else None, request.slug)


def identify(requests: Sequence[JoinRequest]) -> list[Identity | None]:
    """Who each one is in the campaign that it names, or None if there is no such campaign."""
    campaigns = dict(_campaigns({request.slug for request in requests}))
    rows, now = _sessions({request.session for request in requests}), timezone.now()
    sessions = {row.pk: row.get_decoded() for row in rows if row.expire_date > now}
    links = [link_held(sessions.get(k.session, {}), campaigns.get(k.slug, 0)) for k in requests]
    players = {player.link: player for player in _players(set(links))}
    accounts = {key: _account(key) for key, held in sessions.items() if auth.SESSION_KEY in held}
    return [
        Identity(pk, Visitor.in_campaign(pk, accounts.get(request.session), players.get(link)))
        if (pk := campaigns.get(request.slug))
        else None
        for request, link in zip(requests, links, strict=True)
    ]


def lapsed(campaign: Campaign, present: Collection[Credentials]) -> set[Credentials]:
    links = set(_links(campaign.pk))
    gone = {held for held in present if held.link and held.link not in links}
    gone |= {held for held in present if held.slug != campaign.slug}
    if staff := [held for held in present if held.account]:
        accounts = {*((pk, Role.CONTROL.value) for pk in _owners()), *_roles(campaign.pk)}
        keys = {row.pk for row in _sessions({held.session for held in staff})}
        gone |= {held for held in staff if held.account not in accounts or held.session not in keys}
    return gone


def _account(session_key: str) -> Account | None:
    """By Django's own check, which knows of changed passwords and closed accounts."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Account) else None


@Prepared
def _campaigns(slugs: Collection[str]) -> QuerySet[Campaign, tuple[str, int]]:
    return Campaign.objects.filter(slug__in=slugs).values_list("slug", "pk")


@Prepared
def _sessions(keys: Collection[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys)


@Prepared
def _players(links: Collection[str]) -> QuerySet[Player]:
    return Player.objects.filter(link__in=links, retired=False)


@Prepared
def _links(campaign_id: int) -> QuerySet[Player, str]:
    playing = Player.objects.filter(campaign=campaign_id, retired=False)
    return playing.order_by().values_list("link", flat=True)


@Prepared
def _owners() -> QuerySet[Account, int]:
    return Account.objects.filter(is_active=True, is_owner=True).values_list("pk", flat=True)


@Prepared
def _roles(campaign_id: int) -> QuerySet[CampaignRole, tuple[int, str]]:
    roles = CampaignRole.objects.filter(campaign=campaign_id, account__is_active=True)
    return roles.values_list("account", "role")
