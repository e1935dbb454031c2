"""Riders' sheets. These are set-up, so they are edited in place."""

from django.db import models

from campaign.models import Named, Player, Purse
from jousts.rules.tilt.sheet import LIMITS, Sheet


class Figures(models.Model):
    fighting = models.PositiveSmallIntegerField()
    spears = models.PositiveSmallIntegerField()
    animal_handling = models.PositiveSmallIntegerField()
    ride = models.PositiveSmallIntegerField()
    endurance = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()
    armour = models.PositiveSmallIntegerField()
    fighting_mod = models.SmallIntegerField()
    passive_mod = models.SmallIntegerField()
    seat_mod = models.SmallIntegerField()
    damage_mod = models.SmallIntegerField()
    health_mod = models.SmallIntegerField()

    class Meta:
        abstract = True

    def sheet(self, name: str) -> Sheet:
        return Sheet(name=name, **figures(self))


def figures(source: Figures | Sheet) -> dict[str, int]:
    return {field: getattr(source, field) for field in LIMITS}


class PlayerSheet(Figures):
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")


class Npc(Named, Figures):
    """A rider run by Control, who belongs to no House (T1)."""

    # Always the bank, which an NPC stakes from and pays winnings into.
    purse = models.ForeignKey(Purse, models.CASCADE, related_name="+")

    house = None
    alliance = None
