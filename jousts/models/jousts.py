from copy import copy
from functools import cached_property
from typing import Self

from django.db import models

from campaign.models import Alliance, Campaign, Fact, House, Player, Region, Round
from campaign.models.fields import TABLE_LENGTH, Topic, choices
from campaign.models.prepared import Prepared, PreparedQuerySet, rows_of
from jousts.rules.bout import Format


class JoustQuerySet(PreparedQuerySet["Joust"]):
    def drafts(self) -> Self:
        return self.filter(announcement=None, cancellation=None)

    def announced(self) -> Self:
        return self.filter(announcement__isnull=False, cancellation=None)

    def whole(self) -> Self:
        return self.select_related("announcement__round", "cancellation").prefetch_related(
            "notices__house", "notices__venue", "notices__hosts"
        )


class Joust(Fact, Topic):
    """A draft until it has an announcement. Load it `whole()` to read its properties."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    objects = JoustQuerySet.as_manager()

    def __str__(self) -> str:
        return f"the joust at {self.notice.venue}"

    @property
    def notice(self) -> "Notice":
        notices: list[Notice] = rows_of(self, "notices")
        return notices[-1]

    @property
    def is_draft(self) -> bool:
        return not hasattr(self, "announcement")

    @property
    def is_cancelled(self) -> bool:
        return hasattr(self, "cancellation")

    @property
    def host_ids(self) -> list[int]:
        return [host.pk for host in rows_of(self.notice, "hosts")]

    @cached_property
    def answers(self) -> dict[int, bool]:
        """Whether each guest who has replied is attending. As plain values, since 300 may have."""
        hosts = self.host_ids
        return {pk: attending for pk, attending in _replies(self.pk) if pk not in hosts}

    def with_replies_unread(self) -> "Joust":
        """The same joust, for when only its replies have changed."""
        joust = copy(self)
        vars(joust).pop("answers", None)
        return joust

    @property
    def jouster_ids(self) -> list[int]:
        if self.is_draft or self.is_cancelled:
            return []
        return self.host_ids + [pk for pk, attending in self.answers.items() if attending]


class Notice(Fact):
    """What a joust's proclamation says. An amendment is a later notice."""

    joust = models.ForeignKey(Joust, models.PROTECT, related_name="notices")
    house = models.ForeignKey(House, models.PROTECT, related_name="+")
    venue = models.ForeignKey(Region, models.PROTECT, related_name="+")
    format = models.CharField(max_length=10, choices=choices(Format))
    table = models.CharField(max_length=TABLE_LENGTH, blank=True)
    words = models.TextField(blank=True)
    hosts = models.ManyToManyField(Player, related_name="+")
    everyone = models.BooleanField()
    houses = models.ManyToManyField(House, related_name="+")
    alliances = models.ManyToManyField(Alliance, related_name="+")
    players = models.ManyToManyField(Player, related_name="+")

    @cached_property
    def invited(self) -> tuple[list[House], list[Alliance], list[Player]]:
        """Read only when wanted, since most that is done at a joust does not need them."""
        return list(self.houses.all()), list(self.alliances.all()), list(self.players.all())


class Announcement(Fact):
    joust = models.OneToOneField(Joust, models.PROTECT)
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")


class Cancellation(Fact):
    joust = models.OneToOneField(Joust, models.PROTECT)


class Reply(Fact):
    joust = models.ForeignKey(Joust, models.PROTECT, related_name="replies")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    attending = models.BooleanField()


@Prepared
def _replies(joust_id: int) -> "models.QuerySet[Reply, tuple[int, bool]]":
    return Reply.objects.filter(joust=joust_id).values_list("player", "attending")
