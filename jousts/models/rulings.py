from django.db import models

from campaign.models import Campaign
from campaign.models.prepared import Prepared
from jousts.rules.cups import MAX_DICE, CupDice, CupRules, Scoring, Ties
from jousts.rules.settlement import StakedInfamy
from jousts.rules.tilt import rulings as tilt
from jousts.rules.tilt.rulings import USUAL_PASSES, DamageRank

STAKED_INFAMY = {
    StakedInfamy.BANK.value: "is put up by the bank, and its staker takes it if they lose",
    StakedInfamy.LOSER.value: "ends with the loser, whoever staked it",
    StakedInfamy.VICTOR.value: "goes to the victor with the rest",
    StakedInfamy.RETURNED.value: "goes back to whoever staked it",
}
CUP_DICE = {
    CupDice.POT.value: "one die for every token in both stakes",
    CupDice.CHALLENGE.value: "one die for every token in the challenge",
}
SCORING = {
    Scoring.MATCHED.value: "the smaller of the count claimed and the count showing",
    Scoring.ALL_OR_NOTHING.value: "the count claimed if that many show, or else nothing",
}
TIES = {
    Ties.AGAIN.value: "the pass is ridden again",
    Ties.BOTH.value: "each rider removes a die, but never their last",
}
DAMAGE_RANKS = {
    DamageRank.HIGHER.value: "the higher of Animal Handling and Fighting",
    DamageRank.ANIMAL_HANDLING.value: "Animal Handling",
    DamageRank.FIGHTING.value: "Fighting",
}


class Rulings(models.Model):
    """How this campaign settles what the book leaves open. A bout copies them as it opens."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    staked_infamy = models.CharField(
        max_length=20, choices=STAKED_INFAMY, default=StakedInfamy.BANK.value
    )
    cup_dice = models.CharField(
        "each cup gets", max_length=20, choices=CUP_DICE, default=CupDice.POT.value
    )
    scoring = models.CharField(
        "a claim scores", max_length=20, choices=SCORING, default=Scoring.MATCHED.value
    )
    ties = models.CharField("after a tie", max_length=20, choices=TIES, default=Ties.AGAIN.value)
    most_dice = models.PositiveSmallIntegerField(
        "the most dice that a cup is given", default=MAX_DICE
    )
    passes = models.PositiveSmallIntegerField("passes in a tilt", default=USUAL_PASSES)
    damage_rank = models.CharField(
        "in a tilt, base damage is Strength plus",
        max_length=20,
        choices=DAMAGE_RANKS,
        default=DamageRank.HIGHER.value,
    )
    offers_tilts = models.BooleanField("offer tilts, as well as cups", default=False)
    offers_knockouts = models.BooleanField("offer knock-outs", default=False)

    @classmethod
    def of(cls, campaign: Campaign) -> "Rulings":
        return _rulings.first(campaign.pk) or cls(campaign=campaign)

    @property
    def infamy_rule(self) -> StakedInfamy:
        return StakedInfamy(self.staked_infamy)

    @property
    def cup_rules(self) -> CupRules:
        return CupRules.named(self.cup_dice, self.scoring, self.ties, self.most_dice)

    @property
    def tilt_rules(self) -> tilt.Rulings:
        return tilt.Rulings(self.passes, DamageRank(self.damage_rank))


@Prepared
def _rulings(campaign_id: int) -> models.QuerySet[Rulings]:
    return Rulings.objects.filter(campaign=campaign_id)
