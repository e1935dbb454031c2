"""Which lines belong to each category that a reader can ask for."""

from django.db.models import Q

from campaign.hall import kinds
from campaign.hall.kinds import Category
from campaign.models import Title
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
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
            return REVEALING | Q(kind=Kind.BATTLE_CORRECTION)
        case Category.BOUTS:
            return Q(about__startswith=Bout.subject_prefix()) & ~Q(kind=Kind.DUEL)
        case Category.DUELS:
            return Q(about__startswith=Duel.subject_prefix())
        case Category.LAND:
            staked = Stake.objects.exclude(region=None)
            return Q(pk__in=Title.objects.values("action")) | Q(pk__in=staked.values("action"))
        case Category.TOKENS:
            return Q(kind=Kind.TOKEN_CORRECTION)
        case Category.OVERRULINGS:
            return ~Q(overrulings=[])
        case _:
            return Q()
