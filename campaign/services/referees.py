"""A bout or battle has one referee: the device that last recorded in it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.text import capfirst

from campaign.models import Action, Battle
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Conflict
from campaign.services.actions import Entry, HasSubject, action


class Referee(NamedTuple):
    name: str
    device: str


def last_refereed(contest: HasSubject) -> Action | None:
    return _refereeing([contest.subject]).last()


def of_each(contests: Iterable[HasSubject]) -> dict[str, Referee]:
    """By the subject of each that has one."""
    recorded = _refereeing([contest.subject for contest in contests]).order_by()
    latest = recorded.values("about").annotate(latest=Max("pk")).values("latest")
    rows = Action.objects.filter(pk__in=latest).values_list("about", "recorded_by", "device")
    return {about: Referee(name, device) for about, name, device in rows if device}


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


def _refereeing(about: list[str]) -> QuerySet[Action]:
    """Neither a rider who seals by phone nor whoever took a battle's order takes anything over."""
    by_control = Action.objects.filter(about__in=about).exclude(account=None)
    if not any(map(Battle.is_subject, about)):
        return by_control
    is_before_noon = Q(time_of_day__in=[TimeOfDay.DAWN, TimeOfDay.DAY_BREAK])
    is_the_order = Q(pk__in=Battle.objects.values("action"))
    return by_control.exclude(
        Q(about__startswith=Battle.subject_prefix()) & (is_before_noon | is_the_order)
    )
