"""What an import leaves behind, so that it can be undone and the next can tell what has changed."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from campaign.models.cast import Alliance, House, Player, Region
from campaign.models.history import Fact


class Listing(Fact):
    """A seat's row in a roster, in the sheet's own words, and what those words were taken for."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    cells = models.JSONField()
    house = models.ForeignKey(House, models.SET_NULL, null=True, related_name="+")
    alliance = models.ForeignKey(Alliance, models.SET_NULL, null=True, related_name="+")
    region = models.ForeignKey(Region, models.SET_NULL, null=True, related_name="+")


class ColumnReading(Fact):
    """What Control said that a roster's columns were, for the next sheet with its headings."""

    # A digest, since nothing of an ignored column is stored.
    headings = models.CharField(max_length=64)
    # By the column's letter.
    meanings = models.JSONField()


class RowChange(Fact):
    """A row that an action made, or edited in place. Undo puts it back."""

    # As Django labels it, such as "campaign.House".
    model = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    # By field. A row that the action made has no `before`.
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
