"""A joust ridden as a knock-out (D1). Its results are those of its matches' challenges."""

from django.db import models

from campaign.models import Fact, Player
from campaign.models.fields import Topic
from jousts.models.jousts import Joust
from jousts.models.sheets import Npc


class Knockout(Fact):
    joust = models.OneToOneField(Joust, models.PROTECT, related_name="+")
    # In renown.
    stake = models.PositiveIntegerField()
    prize = models.PositiveIntegerField()
    # In each cup, if it is ridden with cups.
    dice = models.PositiveSmallIntegerField()


class Seed(Fact):
    """In order, the top seed first."""

    knockout = models.ForeignKey(Knockout, models.PROTECT, related_name="seeds")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.PROTECT, null=True, related_name="+")
    # Only for a late rider, who has the seed of the bye that they took.
    number = models.PositiveSmallIntegerField(null=True)


class Match(Fact, Topic):
    knockout = models.ForeignKey(Knockout, models.PROTECT, related_name="matches")
    # As jousts/rules/bracket.py numbers them.
    number = models.PositiveSmallIntegerField()
