from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.cast import Alliance, House, Player
from campaign.models.fields import Topic, choices
from campaign.models.history import Fact
from campaign.rules.announcements import Audience


class Bulletin(Fact, Topic):
    """The words of one of Control's announcements (C6). A joust's is an `Announcement`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    words = models.TextField()
    audience = models.CharField(max_length=10, choices=choices(Audience))
    # Whichever of these the audience calls for.
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    alliance = models.ForeignKey(Alliance, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    @property
    def is_for_the_hall(self) -> bool:
        return self.audience == Audience.HALL


class Delivery(Fact):
    """Without one, a bulletin waits for Dawn. Its action says who was told, and when."""

    bulletin = models.OneToOneField(Bulletin, models.CASCADE)


class Retraction(Fact):
    bulletin = models.OneToOneField(Bulletin, models.CASCADE)
