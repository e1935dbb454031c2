"""The game as it really went: one event for each result that stands, with its sentence and cause.

A phone's news, the Herald, summaries, Your day, the honours, the debrief and the export all read
these. So none of them knows that anything was ever put right.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from django.db.models import Q, QuerySet

from campaign.hall.chronicle.events import contests, givings
from campaign.hall.chronicle.events.event import Event
from campaign.models import Payout, Settlement
from campaign.models.prepared import Prepared, prefetch
from campaign.rules import titles
from campaign.rules.results import Cause
from campaign.services.cast import Cast, Seat

PLAYED: dict[str, Callable[[Cast, Collection[int]], contests.Makers]] = {
    Cause.BOUT: contests.of_bouts,
    Cause.WALKOVER: contests.of_walkovers,
    Cause.DUEL: contests.of_duels,
    Cause.BATTLE: contests.of_battles,
}
GIVEN: dict[str, type[Event]] = {
    Cause.AWARD: givings.AwardEvent,
    Cause.GIFT: givings.GiftEvent,
    Cause.PRIZE: givings.PrizeEvent,
    Cause.HAND_OVER: givings.HandOverEvent,
    Cause.SETUP: givings.SetUpEvent,
}
# The ways from a result to those who took part in it, whether or not it paid them.
TAKING_PART = (
    "bouts__riders__player",
    "challenges__riders__player",
    "duels__caller",
    "duels__called",
    "battles__verdict__parts__player",
)


def read(cast: Cast, which: Q) -> list[Event]:
    """Those whose results match, in the order of play."""
    return _events(cast, cast.campaign.settlements.counting().filter(which))


def of_results(cast: Cast, result_ids: Collection[int]) -> list[Event]:
    return _events(cast, _counting(result_ids))


@Prepared
def _counting(ids: Collection[int]) -> QuerySet[Settlement]:
    return Settlement.objects.counting().filter(pk__in=ids)


def _events(cast: Cast, found: Iterable[Settlement]) -> list[Event]:
    # A prize shares its final's place, and comes after it.
    results = sorted(found, key=lambda result: (result.when, result.cause == Cause.PRIZE))
    # Opening tokens are no news, and one import can have a thousand.
    prefetch([one for one in results if one.cause != Cause.SETUP], "payouts")
    makers = {}
    for cause, of_cause in PLAYED.items():
        if ids := [result.about_id for result in results if result.cause == cause]:
            makers[cause] = of_cause(cast, ids)
    passings = defaultdict(list)
    for passing in cast.passings:
        passings[passing.grant.result_id].append(passing)
    events = []
    for result in results:
        make = GIVEN.get(result.cause) or makers[result.cause][result.about_id]
        events.append(make(result, cast, passings[result.pk]))
    return events


def in_public(cast: Cast, round_numbers: Collection[int]) -> list[Event]:
    """All of those rounds' that the hall may know of. Awards and gifts are private."""
    return read(cast, Q(round_number__in=round_numbers) & ~Q(cause__in=[Cause.AWARD, Cause.GIFT]))


def moving_land(cast: Cast, which: Callable[[titles.Passing], bool]) -> list[Event]:
    ids = [passing.grant.result_id for passing in cast.passings if which(passing)]
    return of_results(cast, ids)


def concerning(cast: Cast, seat: Seat, round_numbers: Collection[int]) -> list[Event]:
    """Those that a player took part in, or that moved their tokens or land."""
    theirs = Q(pk__in=Payout.objects.filter(purse=seat.purse_id).values("settlement"))
    for path in TAKING_PART:
        theirs |= Q(pk__in=Settlement.objects.filter(**{path: seat.pk}).values("pk"))
    land = [one.grant.result_id for one in cast.passings if seat.pk in one.player_ids]
    return read(cast, (theirs | Q(pk__in=land)) & Q(round_number__in=round_numbers))
