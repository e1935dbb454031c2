from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.cast import Region
from campaign.models.history import Fact


class Border(Fact):
    """Two regions being joined, or parted. It is mutual, whichever is named first (C2)."""

    region = models.ForeignKey(Region, models.CASCADE, related_name="+")
    neighbour = models.ForeignKey(Region, models.CASCADE, related_name="+")
    is_joined = models.BooleanField()
    # Whether a roster said so, in `region`'s row. The next roster is compared with these.
    is_listed = models.BooleanField(default=False)


class MapPicture(models.Model):
    """The organiser's own map. It is in the database, so that backups and every server have it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Part of its address, so that a browser can keep it for good.
    digest = models.CharField(max_length=16)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Both are WebP. The small one is for phones.
    small = models.BinaryField()
    large = models.BinaryField()
