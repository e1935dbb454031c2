"""Every result, of whatever kind. Only campaign/services/settlements.py writes these."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.fields import TokenFields, Topic, choices
from campaign.models.history import Fact
from campaign.models.ledger import Purse
from campaign.models.prepared import rows_of
from campaign.rules import subjects
from campaign.rules.results import VOID, Cause, When
from campaign.rules.tokens import Tokens


class SettlementQuerySet(models.QuerySet["Settlement"]):
    def standing(self) -> Self:
        """Those that nothing has replaced. Some may be void."""
        return self.filter(replaced_by=None)

    def counting(self) -> Self:
        """The game as it really went."""
        return self.standing().exclude(state=VOID)

    def voids(self) -> Self:
        return self.standing().filter(state=VOID)

    def by_action(self, action_ids: Iterable[int]) -> dict[int, "Settlement"]:
        """What each of those actions recorded that Control can put right, or has."""
        causes = [cause for cause in Cause if cause.can_be_put_right]
        found = self.filter(action__in=action_ids, cause__in=causes).select_related("replaced_by")
        return {result.action_id: result for result in found}


class Settlement(Fact):
    """One result, with the tokens that it pays and the land that it gives."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="settlements")
    cause = models.CharField(max_length=10, choices=choices(Cause))
    # As a subject, such as "bout:7". For an award, a gift or a hand-over, the action that made it.
    about = models.CharField(max_length=30, blank=True, db_index=True)

    # When it happened, which need not be when it was recorded.
    round_number = models.PositiveSmallIntegerField()
    # Its order in that round: the revision at which it was first recorded.
    place = models.PositiveIntegerField()

    state = models.CharField(max_length=10, blank=True)
    # The victor, or the rider who demurred.
    side = models.PositiveSmallIntegerField(null=True)
    # Control's reason for an award or a hand-over, or a giver's words.
    words = models.TextField(blank=True)

    replaces = models.OneToOneField("self", models.RESTRICT, null=True, related_name="replaced_by")
    # Why it does.
    reason = models.TextField(blank=True)

    objects = SettlementQuerySet.as_manager()

    class Meta(Fact.Meta):
        indexes = [models.Index(fields=["campaign", "round_number"], name="settlements_by_round")]

    @property
    def when(self) -> When:
        return When(self.round_number, self.place)

    @property
    def is_void(self) -> bool:
        return self.state == VOID

    @property
    def stands(self) -> bool:
        return not hasattr(self, "replaced_by")

    @property
    def about_id(self) -> int:
        return subjects.id_of(self.about)

    @cached_property
    def paid(self) -> dict[int, Tokens]:
        """By purse, the bank among them."""
        return {payout.purse_id: payout.tokens for payout in self.payouts.all()}

    def as_it_stands(self) -> "Settlement":
        """This one, or the last of those that have put it right."""
        return self if self.stands else self.replaced_by.as_it_stands()

    def before_any_void(self) -> "Settlement":
        """This one or, if it is void, the last that said what happened."""
        return self.replaces.before_any_void() if self.is_void and self.replaces else self


class Payout(Fact, TokenFields):
    """What a result leaves one purse better or worse off by. A result's add up to nothing."""

    settlement = models.ForeignKey(Settlement, models.PROTECT, related_name="payouts")
    purse = models.ForeignKey(Purse, models.PROTECT, related_name="+")


class Settled(Fact, Topic):
    """Something that is played for a result, such as a bout or a duel."""

    # No result is shared. A join table lets the jousts' rows have results that never refer to them.
    results = models.ManyToManyField(Settlement, related_name="%(class)ss")

    class Meta(Fact.Meta):
        abstract = True

    @property
    def result(self) -> Settlement | None:
        """The latest, which replaces any others."""
        return [None, *rows_of(self, "results")][-1]
