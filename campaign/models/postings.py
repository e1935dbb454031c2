from django.db import models

from campaign.models.accounts import Account
from campaign.models.history import Fact


class TablePosting(Fact):
    """Which table a referee has, for the rest of the round."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    # A joust or a battle, as a subject such as "joust:3". Empty when they leave it.
    table = models.CharField(max_length=30, blank=True)


class RefereeCall(Fact):
    """A referee wants the head of Control, or no longer does."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    is_calling = models.BooleanField()
