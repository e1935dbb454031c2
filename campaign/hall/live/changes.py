from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.hall.kinds import EVERY_ASPECT, Aspect, outdated_by
from campaign.models import Action, Campaign
from campaign.models.fields import Topic
from campaign.models.prepared import Prepared
from campaign.rules import subjects


@dataclass(frozen=True)
class Changes:
    """What the actions between two revisions have made stale."""

    aspects: set[Aspect]
    subjects: set[str]

    @classmethod
    def since(cls, campaign: Campaign, revision: int) -> "Changes":
        if revision > campaign.revision:
            # A backup has been restored.
            return cls(EVERY_ASPECT, set())
        rows = _subjects_since(campaign.pk, revision)
        kinds = {undone_kind or kind for kind, undone_kind, _, _ in rows}
        changed = {name for _, _, name, is_changed in rows if name and is_changed is not False}
        return cls(outdated_by(kinds, changed), changed)

    @property
    def outdate_everything(self) -> bool:
        return Aspect.CAST in self.aspects

    def outdate(self, aspects: Collection[Aspect]) -> bool:
        return self.outdate_everything or not self.aspects.isdisjoint(aspects)

    def ids(self, model: type[Topic]) -> set[int]:
        """The rows of that model which changed, or were named."""
        return {subjects.id_of(name) for name in self.subjects if model.is_subject(name)}


@Prepared
def _subjects_since(campaign_id: int, revision: int) -> QuerySet[Action, Any]:
    since = Action.objects.filter(campaign=campaign_id, revision__gt=revision).order_by()
    return since.values_list("kind", "undoes__kind", "subjects__name", "subjects__changed")
