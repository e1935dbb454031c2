from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.fields import TokenFields, Topic
from campaign.models.history import Action
from campaign.rules.tokens import Tokens


class Purse(TokenFields, Topic):
    """Its balance is the sum of its ledger lines, kept here so that reading it costs one row."""

    class Kind(models.TextChoices):
        BANK = "bank"
        PLAYER = "player"
        HOUSE = "house"
        ALLIANCE = "alliance"
        ESCROW = "escrow"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="purses")
    kind = models.CharField(max_length=10, choices=Kind)
    escrow_for = models.OneToOneField("self", models.CASCADE, null=True, related_name="escrow")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(kind="bank"), name="one_bank_a_campaign"
            )
        ]


class LedgerLine(TokenFields):
    """One movement from a purse to a purse.

    Play only adds lines, and undo adds reversing ones. Start again alone removes those of play,
    and adds up the balances of the rest afresh.
    """

    action = models.ForeignKey(Action, models.CASCADE, related_name="lines")
    source = models.ForeignKey(Purse, models.CASCADE, related_name="+")
    target = models.ForeignKey(Purse, models.CASCADE, related_name="+")
    reason = models.TextField()
    source_renown = models.IntegerField()
    source_infamy = models.IntegerField()
    target_renown = models.IntegerField()
    target_infamy = models.IntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(renown__gte=0, infamy__gte=0) & ~models.Q(renown=0, infamy=0),
                name="a_line_moves_something_forwards",
            ),
            models.CheckConstraint(
                condition=~models.Q(source=models.F("target")), name="a_line_joins_two_purses"
            ),
        ]

    @property
    def source_after(self) -> Tokens:
        return Tokens(self.source_renown, self.source_infamy)

    @property
    def target_after(self) -> Tokens:
        return Tokens(self.target_renown, self.target_infamy)
