"""Which lines a reader is looking for, and the round that each is listed in."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, Q

from campaign.hall.chronicle import categories, search
from campaign.hall.chronicle.parties import FOUND_BY_NAME, Party
from campaign.hall.chronicle.renamings import Renamings
from campaign.hall.kinds import Category
from campaign.models import Action, Campaign
from campaign.models.history import ActionQuerySet

ROWS_AT_ONCE = 500


class ActionRef(NamedTuple):
    """Enough of a line to place it on a page."""

    round_number: int
    pk: int
    kind: str
    about: str


@dataclass(frozen=True)
class HistoryQuery:
    campaign: Campaign
    last_round: int
    # A player who is reading. With none, the reader may see everything.
    reader_id: int | None = None
    round_number: int | None = None
    parties: Sequence[Party] = ()
    category: Category | None = None
    words: str = ""

    @property
    def sees_all(self) -> bool:
        return self.reader_id is None

    def refs(self) -> Iterator[ActionRef]:
        """Last round first, and read only as far as they are taken.

        A result that is entered or put right in a later round is listed in its own (R1).
        """
        late = self.campaign.settlements.filter(round_number__lt=F("action__round_number"))
        homes = dict(late.values_list("action", "round_number"))
        is_moved = Q(pk__in=late.values("action"))
        moved = [
            ref._replace(round_number=homes[ref.pk])
            for ref in self._read(Action.objects.filter(is_moved))
            if self.round_number in (None, homes[ref.pk])
        ]
        rest = Action.objects.filter(self._of_round(), campaign=self.campaign).exclude(is_moved)
        return heapq.merge(
            sorted(moved, reverse=True),
            self._read(rest.order_by("-round_number", "-pk")),
            key=lambda ref: -ref.round_number,
        )

    def _of_round(self) -> Q:
        if self.round_number is None:
            return Q()
        # A Dawn that was undone leaves lines in a round that has not begun.
        if self.round_number == self.last_round:
            return Q(round_number__gte=self.round_number)
        return Q(round_number=self.round_number)

    def _read(self, actions: ActionQuerySet) -> Iterator[ActionRef]:
        if self.reader_id is not None:
            actions = actions.seen_by(self.reader_id)
        if self.category:
            actions = actions.filter(categories.lines_in(self.category))
        columns: list[Any] = list(ActionRef._fields)
        if self.parties or self.words:
            columns += ["sentence", "details", "undone_by", "recorded_by", "overrulings"]
        for party in self.parties:
            listing = party.lines(sees_all=self.sees_all)
            actions = actions.filter(listing | FOUND_BY_NAME)
            columns.append(ExpressionWrapper(listing, BooleanField()))
        words = search.plain(self.words).split()
        for number, pk, kind, about, *more in actions.values_list(*columns).iterator(ROWS_AT_ONCE):
            if not more or self._matches(pk, more, words):
                yield ActionRef(min(number, self.last_round), pk, kind, about)

    def _matches(self, pk: int, row: list[Any], words: list[str]) -> bool:
        """Only what the page would show this reader is searched, by its old names or today's."""
        sentence, details, undone_by, recorded_by, overrulings, *listed = row
        text = sentence if undone_by else "\n".join([sentence, *details])
        updated = self._renamings.in_todays_names(pk, text)
        for party, is_listed in zip(self.parties, listed, strict=True):
            if not (is_listed or party.is_named(pk, updated)):
                return False
        rulings = [part for one in overrulings for part in one.values()] if self.sees_all else []
        return search.has_all("\n".join([text, updated, recorded_by, *rulings]), words)

    @cached_property
    def _renamings(self) -> Renamings:
        return Renamings(self.campaign)
