"""How many lines players may read, counted for all of them at once."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count

from campaign.hall.chronicle.past_casts import Dawn, last_dawn
from campaign.models import Action, Campaign
from campaign.models.history import ActionQuerySet

DAWNS_KEPT = 8


class LineCount(NamedTuple):
    public: int
    # By player.
    private: Counter[int]

    @classmethod
    def of(cls, actions: ActionQuerySet) -> "LineCount":
        # A public line has no witnesses, so it is counted once.
        groups = actions.order_by().values_list("public", "witnesses").annotate(Count("pk"))
        public, private = 0, Counter[int]()
        for is_public, witness, count in groups:
            if is_public:
                public += count
            else:
                private[witness] = count
        return cls(public, private)


def lines_seen_by(campaign: Campaign, player_ids: Collection[int]) -> dict[int, int]:
    """Only the present round is counted afresh."""
    if dawn := last_dawn(campaign):
        today = campaign.actions.filter(revision__gte=dawn.revision)
        counts = [_before(campaign.pk, dawn), LineCount.of(today)]
    else:
        counts = [LineCount.of(campaign.actions.all())]
    return {pk: sum(one.public + one.private[pk] for one in counts) for pk in player_ids}


@lru_cache(DAWNS_KEPT)
def _before(campaign_id: int, dawn: Dawn) -> LineCount:
    return LineCount.of(Action.objects.filter(campaign=campaign_id, revision__lt=dawn.revision))
