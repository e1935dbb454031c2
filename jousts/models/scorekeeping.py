"""Riders who keep their own score (W14)."""

from django.db import models

from campaign.models import Fact
from jousts.models.bouts import Bout, SideOfBout


class Handover(Fact):
    """Control gives a bout's scoring to its riders, or takes it back."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="handovers")
    to_riders = models.BooleanField()


class Appeal(SideOfBout):
    """A rider disputes the pass with that number. With none, they only call Control over."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="appeals")
    number = models.PositiveIntegerField(null=True)

    @property
    def is_open(self) -> bool:
        return not hasattr(self, "answer")


class AppealAnswer(Fact):
    """Control has let the pass stand, or seen to the call."""

    appeal = models.OneToOneField(Appeal, models.PROTECT, related_name="answer")
