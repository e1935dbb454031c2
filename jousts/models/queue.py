"""Challenges that are not yet bouts. Nothing here stakes a token or binds a rider (W13)."""

from functools import cached_property
from typing import Self

from django.db import models

from campaign.models import Fact, Settled
from campaign.models.fields import TokenFields, choices
from campaign.models.prepared import PreparedQuerySet
from jousts.models.bouts import SIDES, Bout, PlayerOrNpc, SideOfBout, by_side
from jousts.models.jousts import Joust
from jousts.models.knockouts import Match
from jousts.rules.backing import Backing
from jousts.rules.queue import Fate
from jousts.rules.sides import Pair
from jousts.rules.wager import Wager


class ChallengeQuerySet(PreparedQuerySet["Challenge"]):
    def whole(self) -> Self:
        return self.select_related("match__knockout").prefetch_related(
            "riders__npc", "bids", "places", "endings", "results"
        )


class Challenge(Settled):
    """Load it `whole()` to read its properties. Only a walkover gives it a result of its own."""

    joust = models.ForeignKey(Joust, models.PROTECT, related_name="+")
    # Set where a knock-out has paired them, and neither chose the other.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="challenges")

    objects = ChallengeQuerySet.as_manager()

    @cached_property
    def rider_ids(self) -> Pair[int | None]:
        """Each side's player, or None for an NPC."""
        return by_side(self.riders.all(), lambda rider: rider.player_id)

    @cached_property
    def rider_subjects(self) -> Pair[str]:
        return by_side(self.riders.all(), lambda rider: rider.subject)

    @cached_property
    def backing(self) -> Pair[Backing]:
        return by_side(self.riders.all(), lambda rider: Backing(rider.backing))

    @cached_property
    def wager(self) -> Wager:
        return Wager.after((bid.side, bid.tokens) for bid in self.bids.all())

    @cached_property
    def rank(self) -> int | None:
        """The lowest rides first. None until the riders agree."""
        return [None, *(place.rank for place in self.places.all())][-1]

    @cached_property
    def ending(self) -> "ChallengeEnding | None":
        return [None, *self.endings.all()][-1]

    @property
    def is_queued(self) -> bool:
        """Agreed and not ended. The pair may have dropped out."""
        return self.rank is not None and self.ending is None


class Contender(PlayerOrNpc):
    """A rider who changes whom they ride for is written again, and the latest wins."""

    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="riders")
    backing = models.CharField(max_length=20, choices=choices(Backing))


class Bid(SideOfBout, TokenFields):
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="bids")


class QueuePlace(Fact):
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="places")
    rank = models.PositiveIntegerField()


class ChallengeEnding(Fact):
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="endings")
    fate = models.CharField(max_length=10, choices=choices(Fate))
    # The rider who declined or backed out.
    side = models.PositiveSmallIntegerField(choices=SIDES, null=True)
    bout = models.ForeignKey(Bout, models.PROTECT, null=True, related_name="+")
