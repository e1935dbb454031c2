from typing import Self

from django.db import models

from campaign.models import Fact, Player, Round
from campaign.models.fields import Topic
from jousts.models.bouts import Bout


class DuelQuerySet(models.QuerySet["Duel"]):
    def pending(self) -> Self:
        return self.filter(outcome=None).select_related("round")


class Duel(Fact, Topic):
    """Called in `round`, and due at the Dawn after it."""

    # The demurral that led to it, if one did.
    bout = models.OneToOneField(Bout, models.PROTECT, null=True)
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    caller = models.ForeignKey(Player, models.CASCADE, related_name="+")
    called = models.ForeignKey(Player, models.CASCADE, related_name="+")

    objects = DuelQuerySet.as_manager()


class DuelOutcome(Fact):
    class State(models.TextChoices):
        FOUGHT = "fought"
        REFUSED = "refused"
        DROPPED = "dropped"

    duel = models.OneToOneField(Duel, models.PROTECT, related_name="outcome")
    state = models.CharField(max_length=10, choices=State)
    winner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
