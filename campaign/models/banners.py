from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.cast import Player, Region
from campaign.models.fields import NAME_LENGTH, Topic, choices
from campaign.models.history import Fact
from campaign.models.rounds import Round
from campaign.rules.banners import Custody


class Banner(Fact, Topic):
    """A region's, which follows its holder, or an extra one that Control granted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="banners")
    region = models.OneToOneField(Region, models.CASCADE, null=True)
    granted_to = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta(Fact.Meta):
        constraints = [
            models.CheckConstraint(
                condition=models.Q(region=None) ^ models.Q(granted_to=None),
                name="a_banner_is_a_regions_or_a_grant",
            )
        ]

    def __str__(self) -> str:
        return f"{self.region or self.name} banner"


class BannerWithdrawal(Fact):
    banner = models.OneToOneField(Banner, models.PROTECT, related_name="withdrawal")


class StandDown(Fact):
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    banner = models.ForeignKey(Banner, models.PROTECT, related_name="+")
    is_down = models.BooleanField()


class BannerStay(Fact):
    """A region's banner that stays with its keeper for a round, though the region has gone (R4)."""

    # An import can leave one, and Start again keeps imports while it clears the rounds.
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    banner = models.ForeignKey(Banner, models.PROTECT, related_name="+")
    keeper = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # It ends an earlier stay, so the banner follows its region again.
    is_lifted = models.BooleanField(default=False)


class Loan(Fact):
    """A banner lent or left in care for a round. Kept by its own lender, it has been recalled."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    banner = models.ForeignKey(Banner, models.PROTECT, related_name="+")
    lender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    carrier = models.ForeignKey(Player, models.CASCADE, related_name="+")
    custody = models.CharField(max_length=10, choices=choices(Custody))
