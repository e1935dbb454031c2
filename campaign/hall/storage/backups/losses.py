"""Telling what a restore drops, so that Control can enter it again."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.db.models import QuerySet
from django.utils import timezone

from campaign.hall.storage.backups import holdings
from campaign.models import Action, Campaign
from campaign.rules.wording import counted
from campaign.services import signin

MAX_LISTED = 20


@dataclass(frozen=True)
class Loss:
    """One campaign's actions that a backup lacks."""

    campaign: Campaign
    count: int
    is_whole: bool
    # The last few. A secret one is told by its cover, since players may be looking on.
    latest: list[Action]

    @property
    def unlisted(self) -> int:
        return self.count - len(self.latest)

    def lines(self) -> Iterator[str]:
        actions = counted(self.count, "action")
        if self.is_whole:
            yield f"Dropped the whole of {self.campaign}, with its {actions}."
            return
        yield f"Dropped {actions} of {self.campaign}, recorded since the backup:"
        if self.unlisted:
            yield f"  {self.unlisted} earlier ones, and then"
        for action in self.latest:
            yield f"  {timezone.localtime(action.at):%d %b %H:%M}  {action}"


def not_in(backup: Path) -> list[Loss]:
    """The play in this thread's database that the backup lacks."""
    kept = holdings.play(backup)
    dropped: dict[int, list[int]] = defaultdict(list)
    for campaign_id, pk, key in _droppable().values_list("campaign", "pk", "key"):
        if (pk, key) not in kept:
            dropped[campaign_id].append(pk)
    campaigns = Campaign.objects.in_bulk(dropped)
    return [
        Loss(
            campaigns[pk],
            count=len(ids),
            is_whole=len(ids) == _droppable().filter(campaign=pk).count(),
            latest=list(Action.objects.filter(pk__in=ids[-MAX_LISTED:])),
        )
        for pk, ids in dropped.items()
    ]


def told(losses: list[Loss]) -> list[str]:
    return [line for loss in losses for line in loss.lines()] or ["No play was dropped."]


def _droppable() -> QuerySet[Action]:
    """A new card outlives the restore, so Control must not be told to issue it again."""
    return Action.objects.exclude(subjects__name__startswith=f"{signin.CARD}:")
