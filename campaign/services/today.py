from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaign.models import Campaign, ClockReading, Ending, Phase, Round
from campaign.models.prepared import Prepared
from campaign.rules.phases import Clock, TimeOfDay
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class Today:
    """Where a campaign stands. Before its first Dawn there is no phase."""

    phase: Phase | None
    ended: bool

    @classmethod
    def of(cls, campaign: Campaign) -> "Today":
        return cls(_last_phase.first(campaign.pk), bool(_ending(campaign.pk)))

    @property
    def round(self) -> Round | None:
        return self.phase.round if self.phase else None

    @property
    def round_id(self) -> int:
        """Before play it is 0, which is no round's."""
        return self.phase.round_id if self.phase else 0

    @property
    def number(self) -> int:
        return self.phase.round.number if self.phase else 0

    @cached_property
    def time_of_day(self) -> TimeOfDay | None:
        return TimeOfDay(self.phase.time_of_day) if self.phase else None

    @cached_property
    def in_play(self) -> bool:
        return self.phase is not None and not self.ended

    @cached_property
    def is_high_noon(self) -> bool:
        return self.in_play and self.time_of_day is TimeOfDay.HIGH_NOON

    @cached_property
    def keeps_secrets(self) -> bool:
        return self.time_of_day is None or self.time_of_day.keeps_secrets

    def playing(self) -> Phase:
        if self.phase is None:
            raise Refusal("The campaign has not begun. Start round 1 from the Desk.", clause="C3")
        if self.ended:
            raise Refusal("The campaign has ended.", clause="C3")
        return self.phase

    def clock(self) -> Clock:
        [reading] = _last_reading(self.playing().pk)
        return reading.clock


@Prepared
def _last_phase(campaign_id: int) -> QuerySet[Phase]:
    return Phase.objects.filter(round__campaign=campaign_id).select_related("round").reverse()[:1]


@Prepared
def _ending(campaign_id: int) -> QuerySet[Ending]:
    return Ending.objects.filter(campaign=campaign_id)


@Prepared
def _last_reading(phase_id: int) -> QuerySet[ClockReading]:
    return ClockReading.objects.filter(phase=phase_id).reverse()[:1]
