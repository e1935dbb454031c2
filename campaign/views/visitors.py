"""Who is asking: an account, a player of this campaign, both, or a stranger."""

from dataclasses import dataclass
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from campaign.models import Account, Campaign, Player, Role
from campaign.services import signin

SEATS = "seats"


@dataclass(frozen=True)
class Visitor:
    account: Account | None = None
    player: Player | None = None
    # The account's, in this campaign.
    role: Role | None = None

    @classmethod
    def in_campaign(
        cls, campaign_id: int, account: Account | None, player: Player | None
    ) -> "Visitor":
        return cls(account, player, account.role_in(campaign_id) if account else None)

    @property
    def is_owner(self) -> bool:
        return self.account is not None and self.account.is_owner

    @property
    def is_control(self) -> bool:
        return self.role is Role.CONTROL

    @property
    def is_referee(self) -> bool:
        return self.role is Role.REFEREE

    @property
    def is_organiser(self) -> bool:
        return self.role is Role.ORGANISER


def link_held(session: SessionBase | dict[str, Any], campaign_id: int) -> str:
    return str(session.get(SEATS, {}).get(str(campaign_id), ""))


def seated(session: SessionBase, campaign: Campaign) -> Player | None:
    link = link_held(session, campaign.pk)
    player = signin.by_link(link) if link else None
    return player if player and player.campaign_id == campaign.pk else None


def take_seat(session: SessionBase, player: Player) -> None:
    """The session keeps the link, not the player, so that reissuing it ends the login."""
    if link_held(session, player.campaign_id) == player.link:
        return
    # A phone's first visit has no key to give up.
    if session.session_key:
        session.cycle_key()
    session[SEATS] = session.get(SEATS, {}) | {str(player.campaign_id): player.link}


def leave_seat(session: SessionBase, campaign_id: str) -> None:
    if campaign_id in (seats := session.get(SEATS, {})):
        session[SEATS] = {other: link for other, link in seats.items() if other != campaign_id}


def seats_taken(session: SessionBase) -> list[Player]:
    """But for those in archived campaigns."""
    links = session.get(SEATS, {}).values()
    found = Player.objects.filter(link__in=links, retired=False, campaign__archived=False)
    return list(found.select_related("campaign"))
