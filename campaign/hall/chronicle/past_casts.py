"""How the cast stood as a round, or the campaign, ended."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Allegiance, Campaign, Ending, Membership, Retirement

CASTS_KEPT = 32
DAWN_COLUMNS = ("number", "action", "action__revision", "action__at")


@dataclass(frozen=True)
class PastCast:
    # The action that followed it, and when.
    action_id: int
    followed_at: datetime
    # By player.
    house_of: Mapping[int, int]
    alliance_of: Mapping[int, int]
    # As subjects.
    retired: frozenset[str]


class Dawn(NamedTuple):
    """The action that began a round. The lines before it stay as they are, so it can key a cache.

    `at` tells apart two actions that have had one id, either side of restoring a backup.
    """

    number: int
    action_id: int
    revision: int
    at: datetime


def dawns(campaign: Campaign) -> list[Dawn]:
    return [Dawn(*row) for row in campaign.rounds.values_list(*DAWN_COLUMNS)]


def last_dawn(campaign: Campaign) -> Dawn | None:
    row = campaign.rounds.values_list(*DAWN_COLUMNS).last()
    return Dawn(*row) if row else None


def round_ends(campaign: Campaign, round_numbers: Iterable[int]) -> dict[int, PastCast]:
    """For those of the rounds that another Dawn has followed."""
    following = campaign.rounds.filter(number__in=[number + 1 for number in round_numbers])
    dawns = following.values_list("number", "action", "action__at")
    return {number - 1: _before(campaign.pk, action_id, at) for number, action_id, at in dawns}


def ending(campaign: Campaign) -> PastCast | None:
    found = Ending.objects.filter(campaign=campaign).values_list("action", "action__at").first()
    return _before(campaign.pk, *found) if found else None


@lru_cache(CASTS_KEPT)
def _before(campaign_id: int, action_id: int, at: datetime) -> PastCast:
    """Nothing before a phase change can be undone while it stands, so this never goes stale."""
    earlier = Q(player__campaign=campaign_id, action__lt=action_id)
    return PastCast(
        action_id=action_id,
        followed_at=at,
        house_of=dict(Membership.objects.filter(earlier).values_list("player", "house")),
        alliance_of=dict(Allegiance.objects.filter(earlier).values_list("player", "alliance")),
        retired=_retired(campaign_id, action_id),
    )


def _retired(campaign_id: int, action_id: int) -> frozenset[str]:
    earlier = Retirement.objects.filter(action__campaign=campaign_id, action__lt=action_id)
    latest = dict(earlier.values_list("member", "is_retired"))
    return frozenset(member for member, is_retired in latest.items() if is_retired)
