"""Which lines concern a player or a House."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import CharField, Q, QuerySet, Value, functions

from campaign.hall import kinds
from campaign.hall.chronicle.renamings import any_of
from campaign.hall.kinds import Subjects
from campaign.models import Battle, House, Membership, Purse, Subject
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.services.cast import Cast, Seat
from jousts.models import Bout, Rider

# Lines that can name someone who is not among their subjects, or may not be found by them.
FOUND_BY_NAME = ~Q(kind__in=kinds.with_subjects(Subjects.OPEN)) | Q(kind=Kind.SETUP)
SUBJECTS_ARE_OPEN = Q(kind__in=kinds.with_subjects(Subjects.OPEN)) | Q(
    # An undo has the subjects of what it undid.
    Q(undoes=None)
    | Q(undoes__kind__in=kinds.with_subjects(Subjects.OPEN, Subjects.OPEN_FROM_NOON)),
    kind__in=kinds.with_subjects(Subjects.OPEN_FROM_NOON),
    public=True,
    time_of_day__in=[time for time in TimeOfDay if not time.keeps_secrets],
)


def bout_subjects(facts: QuerySet[Any]) -> QuerySet[Any]:
    """The bouts of these facts, as Action.about writes them."""
    bout_id = functions.Cast("bout", CharField())
    return facts.values(subject=functions.Concat(Value(Bout.subject_prefix()), bout_id))


@dataclass(frozen=True)
class MembershipSpan:
    """Players, from one action until another. With no end, it lasts still."""

    seats: list[Seat]
    since: int = 0
    until: int | None = None

    @property
    def lines(self) -> Q:
        subjects = [seat.subject for seat in self.seats]
        purses = [Purse.subject_for(seat.purse_id) for seat in self.seats]
        # A pass lists only its bout, so a player's bouts count as theirs too.
        bouts = bout_subjects(Rider.objects.filter(player__in=[seat.pk for seat in self.seats]))
        theirs = _listing(subjects + purses) | Q(about__in=subjects) | Q(about__in=bouts)
        # An import does not list the players whom it seats.
        seated = Membership.objects.filter(player__in=[seat.pk for seat in self.seats])
        theirs |= Q(pk__in=seated.values("action"))
        return theirs & Q(pk__gte=self.since) & (Q(pk__lte=self.until) if self.until else Q())

    def is_named(self, action_id: int, text: str) -> bool:
        return self.since <= action_id <= (self.until or action_id) and bool(
            self._names.search(text)
        )

    @cached_property
    def _names(self) -> re.Pattern[str]:
        return any_of([str(seat) for seat in self.seats])


@dataclass(frozen=True)
class Party:
    spans: list[MembershipSpan]
    house: House | None = None

    @classmethod
    def of_player(cls, seat: Seat) -> "Party":
        return cls([MembershipSpan([seat])])

    @classmethod
    def of_house(cls, house: House, cast: Cast) -> "Party":
        """The House itself, and each player for as long as they were in it."""
        moves = defaultdict(list)
        facts = Membership.objects.filter(player__campaign=cast.campaign)
        for player, joined, action in facts.values_list("player", "house", "action"):
            moves[player].append((joined, action))
        spans = defaultdict(list)
        for player, homes in moves.items():
            changes = [action for _, action in homes[1:]]
            for (joined, _), since, until in zip(
                homes, [0, *changes], [*changes, None], strict=True
            ):
                if joined == house.pk:
                    spans[since, until].append(cast.seats[player])
        return cls([MembershipSpan(seats, *span) for span, seats in spans.items()], house)

    def lines(self, *, sees_all: bool) -> Q:
        """Those that list the party. Others may still name it."""
        found = Q()
        if house := self.house:
            found = _listing([house.subject, Purse.subject_for(house.purse_id)])
            found |= Q(about=house.subject)
        for span in self.spans:
            found |= span.lines
        return found if sees_all else found & SUBJECTS_ARE_OPEN & ~_of_unrevealed_battles()

    def is_named(self, action_id: int, text: str) -> bool:
        if self.house and any_of([self.house.name]).search(text):
            return True
        return any(span.is_named(action_id, text) for span in self.spans)


def _of_unrevealed_battles() -> Q:
    """Their subjects are their fighters, whom the hall has not been shown (B13)."""
    battle_id = functions.Cast("pk", CharField())
    subject = functions.Concat(Value(Battle.subject_prefix()), battle_id)
    return Q(about__in=Battle.objects.unrevealed().values(subject=subject))


def _listing(subjects: list[str]) -> Q:
    return Q(pk__in=Subject.objects.filter(name__in=subjects).values("action"))
