"""Which lines belong to each category that a reader can ask for."""

from django.db.models import Q

from campaign.hall import kinds
from campaign.hall.kinds import Category
from campaign.models import Settlement, Title
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.results import Cause
from jousts.models import Bout, Duel, Stake

# The line that tells the hall of the round's replies, loans and battle orders (J8).
REVEALING = Q(kind=Kind.PHASE, time_of_day=TimeOfDay.HIGH_NOON, undone_by=None) & ~Q(details=[])


def lines_in(category: Category) -> Q:
    return Q(kind__in=kinds.listed_under(category)) | _whatever_their_kind(category)


def _whatever_their_kind(category: Category) -> Q:
    """Lines that belong by what their action did."""
    match category:
        case Category.ATTENDANCE | Category.LOANS:
            return REVEALING
        case Category.BATTLES:
            return REVEALING | _settling(cause=Cause.BATTLE)
        case Category.BOUTS:
            of_bouts = Q(about__startswith=Bout.subject_prefix()) & ~Q(kind=Kind.DUEL)
            return of_bouts | _settling(cause=Cause.WALKOVER)
        case Category.DUELS:
            return Q(about__startswith=Duel.subject_prefix())
        case Category.LAND:
            staked = Stake.objects.exclude(region=None)
            giving = Q(pk__in=Title.objects.values("action")) | Q(pk__in=staked.values("action"))
            return giving | _settling(replaces__titles__isnull=False)
        case Category.TOKENS:
            return _settling(cause__in=[Cause.AWARD, Cause.GIFT])
        case Category.OVERRULINGS:
            return ~Q(overrulings=[])
        case _:
            return Q()


def _settling(**which: object) -> Q:
    return Q(pk__in=Settlement.objects.filter(**which).values("action"))
