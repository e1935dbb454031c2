"""Telling what a restore drops, so that Control can enter it again."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from django.db.models import QuerySet
from django.utils import timezone

from campaign.hall.storage.backups import holdings
from campaign.models import Action, Campaign
from campaign.rules.wording import counted
from campaign.services import signin

MAX_LISTED = 20


def not_in(backup: Path) -> list[str]:
    """The play in this thread's database that the backup lacks, campaign by campaign."""
    kept = holdings.play(backup)
    dropped: dict[int, list[int]] = defaultdict(list)
    for campaign_id, pk, key in _droppable().values_list("campaign", "pk", "key"):
        if (pk, key) not in kept:
            dropped[campaign_id].append(pk)
    campaigns = Campaign.objects.in_bulk(dropped)
    lines = [line for pk, ids in dropped.items() for line in _of_campaign(campaigns[pk], ids)]
    return lines or ["No play was dropped."]


def _droppable() -> QuerySet[Action]:
    """A new card outlives the restore, so Control must not be told to issue it again."""
    return Action.objects.exclude(subjects__name__startswith=f"{signin.CARD}:")


def _of_campaign(campaign: Campaign, ids: list[int]) -> Iterator[str]:
    actions = counted(len(ids), "action")
    if len(ids) == _droppable().filter(campaign=campaign).count():
        yield f"Dropped the whole of {campaign}, with its {actions}."
        return
    yield f"Dropped {actions} of {campaign}, recorded since the backup:"
    if len(ids) > MAX_LISTED:
        yield f"  {len(ids) - MAX_LISTED} earlier ones, and then"
    # A secret line is told by its cover, since players may be looking on.
    for action in Action.objects.filter(pk__in=ids[-MAX_LISTED:]):
        yield f"  {timezone.localtime(action.at):%d %b %H:%M}  {action}"
