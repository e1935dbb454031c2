from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall import kinds
from campaign.hall.kinds import EVERY_ASPECT, Aspect
from campaign.models import THE_CAST, THE_PAST, Campaign, Dispatch, Purse, Region
from campaign.models.fields import Topic
from campaign.rules import subjects
from jousts.models import Challenge, Match

# Any action may change one of these, whatever its kind.
ASPECT_OF: dict[type[Topic], Aspect] = {
    Region: Aspect.LAND,
    Purse: Aspect.PURSES,
    Challenge: Aspect.QUEUE,
    Match: Aspect.BRACKETS,
    Dispatch: Aspect.INBOX,
}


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
        rows = campaign.actions.filter(revision__gt=revision).values_list(
            "kind", "undoes__kind", "subjects__name", "subjects__changed"
        )
        aspects, changed = set(), set()
        for kind, undone_kind, subject, is_changed in rows:
            aspects |= kinds.traits_of(undone_kind or kind).outdates
            if subject and is_changed is not False:
                changed.add(subject)
        if THE_CAST in changed or THE_PAST in changed:
            aspects |= EVERY_ASPECT
        for model, aspect in ASPECT_OF.items():
            if any(map(model.is_subject, changed)):
                aspects.add(aspect)
        return cls(aspects, changed)

    @property
    def outdate_everything(self) -> bool:
        return Aspect.CAST in self.aspects

    def outdate(self, aspects: Collection[Aspect]) -> bool:
        return self.outdate_everything or not self.aspects.isdisjoint(aspects)

    def ids(self, model: type[Topic]) -> set[int]:
        """The rows of that model which changed, or were named."""
        return {subjects.id_of(name) for name in self.subjects if model.is_subject(name)}
