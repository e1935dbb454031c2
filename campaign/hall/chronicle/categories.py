"""The kinds of line that a reader can ask for."""

from django.db.models import Q, TextChoices

from campaign.models import Title
from campaign.rules.phases import TimeOfDay
from jousts.models import Stake

# The line that tells the hall of the round's replies, loans and battle orders (J8).
REVEALING = Q(kind="phase", time_of_day=TimeOfDay.HIGH_NOON, undone_by=None) & ~Q(details=[])


class Category(TextChoices):
    ANNOUNCEMENTS = "announcements"
    ATTENDANCE = "attendance"
    BOUTS = "bouts", "Wagers and passes"
    BATTLES = "battles"
    LOANS = "loans", "Loans and banners"
    DUELS = "duels"
    LAND = "land"
    TOKENS = "tokens", "Awards and gifts"
    OVERRULINGS = "overrulings"
    CORRECTIONS = "corrections", "Corrections and undoing"
    CAST = "cast", "Cast and set-up"
    CLOCK = "clock", "Phases and the clock"

    @property
    def lines(self) -> Q:
        """Land and overrulings go by what an action did, since any action may do it."""
        titles = Title.objects.values("action")
        staked = Stake.objects.exclude(region=None).values("action")
        return {
            Category.ANNOUNCEMENTS: Q(kind="joust"),
            Category.ATTENDANCE: Q(kind="reply") | REVEALING,
            Category.BOUTS: Q(about__startswith="bout:") & ~Q(kind="duel"),
            Category.BATTLES: Q(kind="battle") | REVEALING,
            Category.LOANS: Q(kind__in=["loan", "banner"]) | REVEALING,
            Category.DUELS: Q(kind="duel"),
            Category.LAND: Q(kind="land") | Q(pk__in=titles) | Q(pk__in=staked),
            Category.TOKENS: Q(kind__in=["award", "gift"]),
            Category.OVERRULINGS: ~Q(overrulings=[]),
            Category.CORRECTIONS: Q(kind__in=["correction", "undo"]),
            Category.CAST: Q(kind__in=["cast", "setup"]),
            Category.CLOCK: Q(kind__in=["phase", "clock"]),
        }[self]
