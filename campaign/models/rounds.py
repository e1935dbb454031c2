from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.cast import Player, Region
from campaign.models.fields import choices
from campaign.models.history import Fact
from campaign.models.settlements import Settled
from campaign.rules.phases import Clock, TimeOfDay


class Round(Fact):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()

    class Meta(Fact.Meta):
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="rounds_are_numbered_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Phase(Fact):
    round = models.ForeignKey(Round, models.PROTECT, related_name="phases")
    time_of_day = models.CharField(max_length=10, choices=choices(TimeOfDay))

    class Meta(Fact.Meta):
        constraints = [
            models.UniqueConstraint(fields=["round", "time_of_day"], name="each_phase_once_a_round")
        ]


class ClockReading(Fact):
    phase = models.ForeignKey(Phase, models.PROTECT, related_name="+")
    left = models.DurationField(default=timedelta)
    at = models.DateTimeField()
    running = models.BooleanField()

    @property
    def clock(self) -> Clock:
        return Clock(self.left, self.at, self.running)


class Ending(Fact):
    campaign = models.OneToOneField(Campaign, models.CASCADE)


@dataclass(frozen=True)
class Occupied:
    doing: str
    venue: Region

    @property
    def reason(self) -> str:
        return f"{self.doing} at {self.venue}"


class OccupationManager(models.Manager["Occupation"]):
    def current(self, round_: Round | None) -> dict[int, Occupied]:
        """By player. As plain values, since each reply reads those of all who have replied."""
        rows = self.filter(round=round_).values_list("player", "doing", "venue")
        latest = {player: (doing, venue) for player, doing, venue in rows}
        venues = Region.objects.in_bulk({venue for _, venue in latest.values() if venue})
        return {pk: Occupied(doing, venues[at]) for pk, (doing, at) in latest.items() if at}


class Occupation(Fact):
    """What keeps a player from attacking this round. With no venue, they are free again."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    doing = models.TextField(blank=True)
    venue = models.ForeignKey(Region, models.PROTECT, null=True, related_name="+")

    objects = OccupationManager()


class PapersQuerySet(models.QuerySet["Papers"]):
    def standing(self) -> Self:
        return self.filter(detention=None)


class Papers(Fact):
    """Travel papers: where a character is for the round (P1)."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    region = models.ForeignKey(Region, models.PROTECT, related_name="+")

    objects = PapersQuerySet.as_manager()


class Detention(Fact):
    """These papers are set aside, since their character was held before setting out (P4)."""

    papers = models.OneToOneField(Papers, models.PROTECT)


class Contest(Settled):
    """A bout or a battle. People know it by its number, and addresses and JSON by its id."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    # Within its campaign.
    number = models.PositiveIntegerField()

    class Meta(Fact.Meta):
        abstract = True

    @classmethod
    def next_number(cls, campaign: Campaign) -> int:
        so_far = cls._default_manager.filter(round__campaign=campaign)
        return int(so_far.aggregate(last=models.Max("number"))["last"] or 0) + 1
