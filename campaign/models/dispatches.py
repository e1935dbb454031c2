from typing import Self

from django.db import models

from campaign.models.cast import Player
from campaign.models.fields import Topic, choices
from campaign.models.history import Fact
from campaign.models.rounds import Round
from campaign.rules.dispatches import Response, Sort


class DispatchQuerySet(models.QuerySet["Dispatch"]):
    def whole(self) -> Self:
        return self.select_related("round").prefetch_related("responses", "outcomes")

    def unsettled(self) -> Self:
        """Those that Control has not dealt with, or has only kept for later."""
        final = [response for response in Response if response is not Response.KEPT]
        return self.exclude(responses__response__in=final)


class Dispatch(Fact, Topic):
    """Something sent to Control from a phone, or a note on paper. It binds nobody."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    sort = models.CharField(max_length=10, choices=choices(Sort))
    # The fields of Control's own form for an order or a joust, or a note's `words`.
    content = models.JSONField()

    objects = DispatchQuerySet.as_manager()

    @property
    def label(self) -> str:
        return Sort(self.sort).label

    @property
    def response(self) -> "DispatchResponse | None":
        return [None, *self.responses.all()][-1]

    @property
    def answers(self) -> list[str]:
        """All that Control has said of it. A note can be answered each time it is kept."""
        return list(dict.fromkeys(row.words for row in self.responses.all() if row.words))

    @property
    def outcome(self) -> str:
        return ["", *(row.words for row in self.outcomes.all())][-1]


class DispatchResponse(Fact):
    dispatch = models.ForeignKey(Dispatch, models.PROTECT, related_name="responses")
    response = models.CharField(max_length=10, choices=choices(Response))
    # Control's answer or, if they edited it, what they changed.
    words = models.TextField(blank=True)
    # The round that a note is kept for.
    kept_for = models.PositiveSmallIntegerField(null=True)


class NoteOutcome(Fact):
    """What came of a note, for Control's own record. Its sender is not shown it (C6)."""

    dispatch = models.ForeignKey(Dispatch, models.PROTECT, related_name="outcomes")
    words = models.TextField(blank=True)
