from django.db import models

from campaign.models import Fact
from campaign.models.fields import choices
from jousts.models.bouts import SIDES, Bout, SideOfBout
from jousts.rules.cups import MAX_DICE, Claim, CupDice, CupRules, Scoring, Ties
from jousts.rules.sides import Pair, Side


class CupRulings(Fact):
    bout = models.OneToOneField(Bout, models.PROTECT, related_name="cup_rulings")
    cup_dice = models.CharField(max_length=20, choices=choices(CupDice))
    scoring = models.CharField(max_length=20, choices=choices(Scoring))
    ties = models.CharField(max_length=20, choices=choices(Ties), default=Ties.AGAIN.value)
    most_dice = models.PositiveSmallIntegerField(default=MAX_DICE)

    @property
    def rules(self) -> CupRules:
        return CupRules.named(self.cup_dice, self.scoring, self.ties, self.most_dice)


class Filling(Fact):
    """The dice put in each cup, as the bout starts and whenever Control sets them."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="fillings")
    dice_0 = models.PositiveSmallIntegerField()
    dice_1 = models.PositiveSmallIntegerField()

    @property
    def dice(self) -> Pair[int]:
        return self.dice_0, self.dice_1


class SealedClaim(SideOfBout):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="claims")
    number = models.PositiveIntegerField()
    count = models.PositiveSmallIntegerField()
    face = models.PositiveSmallIntegerField()

    class Meta(SideOfBout.Meta):
        constraints = [
            models.UniqueConstraint(fields=["bout", "number", "side"], name="one_claim_a_pass")
        ]

    @property
    def claim(self) -> Claim:
        return Claim(self.count, self.face)


class SealedCount(SideOfBout):
    """How many of their claimed face a rider says that their cup shows (W14)."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="counts")
    number = models.PositiveIntegerField()
    showing = models.PositiveSmallIntegerField()

    class Meta(SideOfBout.Meta):
        constraints = [
            models.UniqueConstraint(fields=["bout", "number", "side"], name="one_count_a_pass")
        ]


class Pass(Fact):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="passes")
    number = models.PositiveIntegerField()
    first = models.PositiveSmallIntegerField(choices=SIDES)
    winner = models.PositiveSmallIntegerField(choices=SIDES, null=True)
    # Null where only the winner was recorded. Any claims for that pass stay sealed for good.
    showing_0 = models.PositiveSmallIntegerField(null=True)
    showing_1 = models.PositiveSmallIntegerField(null=True)

    class Meta(Fact.Meta):
        constraints = [models.UniqueConstraint(fields=["bout", "number"], name="each_pass_once")]

    @property
    def won_by(self) -> Side | None:
        return None if self.winner is None else Side(self.winner)

    @property
    def showing(self) -> Pair[int] | None:
        if self.showing_0 is None or self.showing_1 is None:
            return None
        return self.showing_0, self.showing_1
