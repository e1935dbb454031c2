"""How the cast and the purses stood as a round, or the campaign, ended."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from campaign.models import Allegiance, Campaign, Ending, LedgerLine, Membership, Purse, Subject
from campaign.rules.kinds import Kind
from campaign.rules.tokens import Tokens

MOMENTS_KEPT = 32
DAWN_COLUMNS = ("number", "action", "action__revision", "action__at")


@dataclass(frozen=True)
class Moment:
    # The action that followed it.
    action_id: int
    # By purse, for those that had handled tokens.
    owned: Mapping[int, Tokens]
    # By player.
    house_of: Mapping[int, int]
    alliance_of: Mapping[int, int]
    # As subjects.
    retired: frozenset[str]


class Dawn(NamedTuple):
    """The action that began a round. What came before it stays as it is, so it can key a cache.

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


def round_ends(campaign: Campaign, round_numbers: Iterable[int]) -> dict[int, Moment]:
    """For those of the rounds that another Dawn has followed."""
    following = campaign.rounds.filter(number__in=[number + 1 for number in round_numbers])
    dawns = following.values_list("number", "action", "action__at")
    return {number - 1: _before(campaign.pk, action_id, at) for number, action_id, at in dawns}


def ending(campaign: Campaign) -> Moment | None:
    found = Ending.objects.filter(campaign=campaign).values_list("action", "action__at").first()
    return _before(campaign.pk, *found) if found else None


@lru_cache(MOMENTS_KEPT)
def _before(campaign_id: int, action_id: int, at: datetime) -> Moment:
    """Nothing before a phase change can be undone while it stands, so this never goes stale."""
    earlier = Q(player__campaign=campaign_id, action__lt=action_id)
    return Moment(
        action_id=action_id,
        owned=_balances(campaign_id, action_id),
        house_of=dict(Membership.objects.filter(earlier).values_list("player", "house")),
        alliance_of=dict(Allegiance.objects.filter(earlier).values_list("player", "alliance")),
        retired=_retired(campaign_id, action_id),
    )


def _balances(campaign_id: int, action_id: int) -> dict[int, Tokens]:
    """From each purse's last line. No bout outlasts its round, so nothing is in escrow (W11)."""
    earlier = LedgerLine.objects.filter(action__lt=action_id).order_by("-pk").values("pk")
    purses = Purse.objects.filter(campaign=campaign_id, escrow_for=None)
    purses = purses.exclude(kind=Purse.Kind.BANK)
    last_lines: list[tuple[int, int, int, int]] = []
    for end in ("source", "target"):
        last = purses.values(line=Subquery(earlier.filter(**{end: OuterRef("pk")})[:1]))
        lines = LedgerLine.objects.filter(pk__in=last)
        last_lines += lines.values_list("pk", end, f"{end}_renown", f"{end}_infamy")
    return {purse: Tokens(renown, infamy) for _, purse, renown, infamy in sorted(last_lines)}


def _retired(campaign_id: int, action_id: int) -> frozenset[str]:
    """Retiring and restoring leave no fact, only their lines of history."""
    retiring, restoring = " was retired.", " was restored."
    turns = Subject.objects.filter(
        Q(action__sentence__endswith=retiring) | Q(action__sentence__endswith=restoring),
        action__campaign=campaign_id,
        action__kind=Kind.SETUP,
        action__lt=action_id,
    )
    latest = dict(turns.order_by("pk").values_list("name", "action__sentence"))
    return frozenset(name for name, sentence in latest.items() if sentence.endswith(retiring))
