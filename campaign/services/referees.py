"""A bout or battle has one referee: the device that last recorded in it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.text import capfirst

from campaign.models import Action, Battle
from campaign.models.prepared import Prepared
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Conflict
from campaign.services.actions import Entry, HasSubject, action


class Referee(NamedTuple):
    name: str
    device: str


def last_refereed(contest: HasSubject) -> Action | None:
    return _last_refereed.first([contest.subject])


def of_each(contests: Iterable[HasSubject]) -> dict[str, Referee]:
    """By the subject of each that has one."""
    found = _last_refereed([contest.subject for contest in contests])
    return {last.about: Referee(last.recorded_by, last.device) for last in found if last.device}


def require(entry: Entry, contest: HasSubject) -> None:
    """Riders are held to no referee. What a command recorded, as in a practice game, has none."""
    by = entry.by
    if not by.is_control or by.takes_over:
        return
    last = last_refereed(contest)
    if last and last.device not in ("", by.device):
        raise Conflict(
            f"Not recorded: {last.recorded_by} is recording {subjects.in_words(contest.subject)} "
            "on another device.",
            about=contest.subject,
        )


@action(Kind.REFEREE, undoable=False)
def take_over(entry: Entry, contest: HasSubject) -> None:
    # It changes no subject, so that it stands in the way of no undo.
    entry.action.about = contest.subject
    entry.log_private(f"{entry.by.name} took over {subjects.in_words(contest.subject)}.")


@action(Kind.REFEREE, undoable=False)
def set_free(entry: Entry, contest: HasSubject) -> None:
    entry.action.about = contest.subject
    entry.log_private(f"{capfirst(subjects.in_words(contest.subject))} passed to a new referee.")


@Prepared
def _last_refereed(about: Collection[str]) -> QuerySet[Action]:
    """Neither a rider who seals by phone nor whoever took a battle's order takes anything over."""
    is_before_noon = Q(time_of_day__in=[TimeOfDay.DAWN, TimeOfDay.DAY_BREAK])
    is_the_order = Q(pk__in=Battle.objects.values("action"))
    refereeing = (
        Action.objects.filter(about__in=about)
        .exclude(account=None)
        .exclude(Q(about__startswith=Battle.subject_prefix()) & (is_before_noon | is_the_order))
    )
    latest = refereeing.order_by().values("about").annotate(latest=Max("pk")).values("latest")
    return Action.objects.filter(pk__in=latest)
