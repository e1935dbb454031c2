from typing import Self

from django.db import models

from campaign.models import Player, Round, Settled, Settlement
from jousts.models.bouts import Bout
from jousts.rules.bout import State


class DuelQuerySet(models.QuerySet["Duel"]):
    def pending(self) -> Self:
        """Those with no result. One that came of a demurral is due only while that stands (W7)."""
        demurral = Settlement.objects.standing().filter(
            state=State.DEMURRED,
            bouts=models.OuterRef("bout"),
            bouts__riders__player=models.OuterRef("called"),
            bouts__riders__side=models.F("side"),
        )
        return (
            self.exclude(results__in=Settlement.objects.counting())
            .filter(models.Q(bout=None) | models.Exists(demurral))
            .select_related("round")
        )


class Duel(Settled):
    """Called in `round`, and due at the Dawn after it."""

    # The demurral that led to it, if one did.
    bout = models.ForeignKey(Bout, models.PROTECT, null=True, related_name="duels")
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    caller = models.ForeignKey(Player, models.CASCADE, related_name="+")
    called = models.ForeignKey(Player, models.CASCADE, related_name="+")

    objects = DuelQuerySet.as_manager()
