from typing import Any, Self

from django.db import models

from campaign.models.accounts import Account
from campaign.models.campaign import Campaign
from campaign.models.fields import Topic, choices
from campaign.rules import subjects
from campaign.rules.phases import TimeOfDay

EVERYTHING = "*"
# For an action that changes the cast, though its kind does not say so.
THE_CAST = "cast"
# For an action that changes what a round which has ended comes to.
THE_PAST = "past"
DEVICE_LENGTH = 64


class ActionQuerySet(models.QuerySet["Action"]):
    def standing(self) -> Self:
        return self.filter(undoes=None, undone_by=None)

    def seen_by(self, player_id: int) -> Self:
        named = Action.witnesses.through.objects.filter(player_id=player_id).values("action_id")
        return self.filter(models.Q(public=True) | models.Q(pk__in=named))


class Action(Topic):
    """One line of history. Every write to a campaign is one of these."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions")
    revision = models.PositiveIntegerField()
    key = models.CharField(max_length=64)
    # A value of Kind. Not its choices, so that a new kind needs no migration.
    kind = models.CharField(max_length=20)
    at = models.DateTimeField()
    account = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    recorded_by = models.TextField()
    # The browser that it was recorded on, by a name that the browser made up.
    device = models.CharField(max_length=DEVICE_LENGTH, blank=True, default="")
    # Plain values, since undoing a phase change removes its rows and the history stays.
    round_number = models.PositiveSmallIntegerField(default=0)
    time_of_day = models.CharField(max_length=10, choices=choices(TimeOfDay), blank=True)

    sentence = models.TextField()
    details = models.JSONField(default=list)
    # Sentences for Control alone, whoever else may read the rest.
    asides = models.JSONField(default=list)
    # How many actions Start again cleared. Older actions have the fields of their form here.
    entered = models.JSONField(default=dict)
    overrulings = models.JSONField(default=list)
    # What the action belongs to, such as a joust, bout or battle, as a subject.
    about = models.CharField(max_length=30, blank=True, db_index=True)
    # The number of that bout or battle, which stays when undoing has removed it.
    about_number = models.PositiveIntegerField(null=True)

    # Control sees everything. Others see what is public, and what names them as a witness.
    public = models.BooleanField(default=True)
    witnesses: "models.ManyToManyField[Any, Any]" = models.ManyToManyField(
        "Player", related_name="+"
    )
    # Stands in for a secret sentence on screens that players can look over.
    cover = models.TextField(blank=True)

    undoable = models.BooleanField(default=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    objects = ActionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_action_a_key"),
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_action_a_revision"),
        ]
        indexes = [models.Index(fields=["campaign", "round_number"], name="actions_by_round")]

    def __str__(self) -> str:
        return self.cover or self.sentence

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")

    @property
    def about_id(self) -> int:
        return subjects.id_of(self.about)

    @property
    def about_noun(self) -> str:
        return subjects.noun_of(self.about)


class Subject(models.Model):
    """Something that an action's rules changed, or only read. With neither, it is only named."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="subjects")
    name = models.CharField(max_length=30)
    changed = models.BooleanField(null=True)

    class Meta:
        indexes = [models.Index(fields=["name", "action"], name="actions_by_subject")]


class Fact(models.Model):
    """A row that play adds, and that only undo or Start again removes.

    Where several disagree, the latest wins.
    """

    action = models.ForeignKey(Action, models.CASCADE, related_name="+")

    class Meta:
        abstract = True
        ordering = ["pk"]
