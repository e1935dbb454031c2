from typing import Self

from django.db import models

from campaign.models.banners import Banner
from campaign.models.cast import House, Player, Region
from campaign.models.fields import TABLE_LENGTH, choices
from campaign.models.history import Fact
from campaign.models.prepared import PreparedQuerySet
from campaign.models.rounds import Contest
from campaign.models.settlements import Settlement
from campaign.rules.banners import Custody
from campaign.rules.battles import Army

ARMIES = [(army.value, army.label) for army in Army]


class BattleQuerySet(PreparedQuerySet["Battle"]):
    def standing(self) -> Self:
        """Neither called off nor void."""
        return self.filter(withdrawal=None).exclude(results__in=Settlement.objects.voids())

    def unrevealed(self) -> Self:
        return self.filter(revelation=None, verdict=None)

    def whole(self) -> Self:
        return self.select_related("round", "verdict", "revelation__action").prefetch_related(
            *("orders__region", "orders__house", "orders__base"),
            "commitments__banner__region",
            "expectations",
            "enlistments",
            "initiatives",
            "extras",
            "verdict__parts",
            "results",
        )


class Battle(Contest):
    """Load it `whole()` to read its properties."""

    objects = BattleQuerySet.as_manager()

    def __str__(self) -> str:
        return f"the battle for {self.order.region}"

    @property
    def order(self) -> "Order":
        return list(self.orders.all())[-1]

    @property
    def is_revealed(self) -> bool:
        """Whether the hall may see its fighters, banners and tally, once it is High Noon (B13)."""
        return hasattr(self, "revelation") or hasattr(self, "verdict")

    @property
    def enlisted(self) -> "dict[int, Enlistment]":
        latest = {row.player_id: row for row in self.enlistments.all()}
        return {pk: row for pk, row in latest.items() if row.army is not None}

    @property
    def committed(self) -> "list[Commitment]":
        latest = {row.banner_id: row for row in self.commitments.all()}
        return [row for row in latest.values() if row.army is not None]


class Order(Fact):
    """What a battle order says. An amendment is a later one."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="orders")
    region = models.ForeignKey(Region, models.PROTECT, related_name="+")
    house = models.ForeignKey(House, models.PROTECT, related_name="+")
    table = models.CharField(max_length=TABLE_LENGTH, blank=True)
    base = models.ForeignKey(Region, models.PROTECT, null=True, related_name="+")
    # Who is to hold the target if it is taken.
    holder = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # Those after the first, which is the target. One added at the table has no words.
    objectives = models.JSONField(default=list)
    is_infiltrating = models.BooleanField(default=False)


class Expectation(Fact):
    """A supporter whom an order names. They are told nothing, and are not bound (B1)."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="expectations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")


class Revelation(Fact):
    """Control has shown the hall both sides of a battle (B13)."""

    battle = models.OneToOneField(Battle, models.PROTECT)


class Forewarning(Fact):
    """All that a defender was told of an order, which may since have changed (B12)."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    region = models.ForeignKey(Region, models.PROTECT, related_name="+")
    house = models.ForeignKey(House, models.PROTECT, related_name="+")


class OrderWithdrawal(Fact):
    """The attack was called off."""

    battle = models.OneToOneField(Battle, models.PROTECT, related_name="withdrawal")


class Enlistment(Fact):
    """A player's place in a battle. With no army, they have been taken off it."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="enlistments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    army = models.PositiveSmallIntegerField(choices=ARMIES, null=True)
    # False for the target's holder, who is there only for as long as they hold it.
    joined = models.BooleanField(default=False)
    in_person = models.BooleanField(default=False)
    # Control's word that they are not. With neither, their papers decide (B8).
    elsewhere = models.BooleanField(default=False)
    # Whether the person came to the table (B7). None until Control says.
    came = models.BooleanField(null=True)
    named_by_control = models.BooleanField(default=False)
    bonus_allowed = models.BooleanField(default=False)


class Commitment(Fact):
    """A banner's place in a battle. With no army, it has been taken out."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="commitments")
    banner = models.ForeignKey(Banner, models.PROTECT, related_name="+")
    army = models.PositiveSmallIntegerField(choices=ARMIES, null=True)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="+")
    carrier = models.ForeignKey(Player, models.CASCADE, related_name="+")
    custody = models.CharField(max_length=10, choices=choices(Custody))


class Initiative(Fact):
    """With no army, Control has left it to the count of banners again."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="initiatives")
    army = models.PositiveSmallIntegerField(choices=ARMIES, null=True)


class ExtraPoints(Fact):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="extras")
    army = models.PositiveSmallIntegerField(choices=ARMIES)
    points = models.SmallIntegerField()
    reason = models.TextField()


class Verdict(Fact):
    """The tally as it stood, so that nothing later rewrites it. Who won is the result's."""

    battle = models.OneToOneField(Battle, models.PROTECT)
    # For each army, its lines as [label, points].
    tally = models.JSONField()


class ObjectiveOutcome(Fact):
    """Whether a result met one of its battle's further objectives (B14)."""

    result = models.ForeignKey(Settlement, models.PROTECT, related_name="objectives")
    # Among the order's further objectives, from 0.
    position = models.PositiveSmallIntegerField()
    is_met = models.BooleanField()


class Part(Fact):
    """The part that one player took in a closed battle."""

    verdict = models.ForeignKey(Verdict, models.PROTECT, related_name="parts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    army = models.PositiveSmallIntegerField(choices=ARMIES)
    summoned = models.BooleanField()
    in_person = models.BooleanField()
    # None in a battle closed before this was told apart from being in person.
    came = models.BooleanField(null=True)
    bonus = models.PositiveSmallIntegerField()
