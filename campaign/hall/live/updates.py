"""What a campaign's open screens need next. This is the hub's work on the database."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session

from campaign.hall.live.drawing import Address, draw, outdated
from campaign.hall.live.scene import Scene
from campaign.models import Account, Campaign, Subject
from campaign.services.snapshot import snapshot


@dataclass(frozen=True)
class Credentials:
    """What a socket was let in with."""

    account: int | None = None
    session: str | None = None
    link: str | None = None


@dataclass(frozen=True)
class Update:
    revision: int
    drawn: dict[Address, str]
    lapsed: set[Credentials]


def prepare(
    campaign_id: int,
    since: int,
    held: Collection[Address],
    missing: Collection[Address],
    present: Collection[Credentials],
) -> Update:
    """`held` were drawn at the revision `since`. `missing` have not been drawn."""
    with snapshot():
        campaign = Campaign.objects.filter(pk=campaign_id).first()
        if campaign is None:
            return Update(since, {}, set(present))
        scene = Scene(campaign)
        due = set(missing)
        if campaign.revision != since:
            changed = _changed(campaign, since)
            due |= set(held) if changed is None else outdated(scene, held, changed)
        return Update(campaign.revision, draw(scene, due), _lapsed(campaign, present))


def _changed(campaign: Campaign, since: int) -> set[str] | None:
    """The subjects changed since then, or None if anything may have."""
    actions = campaign.actions.filter(revision__gt=since)
    if not 0 < since < campaign.revision or actions.filter(kind="setup").exists():
        return None
    changes = Subject.objects.filter(action__in=actions, changed=True)
    return set(changes.values_list("name", flat=True))


def _lapsed(campaign: Campaign, present: Collection[Credentials]) -> set[Credentials]:
    links = set(campaign.players.filter(retired=False).values_list("link", flat=True))
    accounts = set(Account.objects.filter(is_active=True).values_list("pk", flat=True))
    keys = [held.session for held in present if held.account]
    sessions = set(Session.objects.filter(pk__in=keys).values_list("pk", flat=True))
    return {
        held
        for held in present
        if (held.link and held.link not in links)
        or (held.account and not (held.account in accounts and held.session in sessions))
    }
