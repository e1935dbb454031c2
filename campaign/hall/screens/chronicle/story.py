"""A round's story, with its standings, its realm and any knock-out. The Chronicle opens on one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.hall.chronicle import past
from campaign.hall.chronicle.chapters import Chapter, summarised
from campaign.hall.chronicle.forms import HistoryFilter
from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import Realm, realm_after
from campaign.services.standings import Place
from jousts.display.brackets import BracketDisplay, brackets_of
from jousts.models import Joust, Knockout

LEADERS = 10


@dataclass(frozen=True)
class Story:
    form: HistoryFilter
    number: int
    # Every place in the standings, and not only the first few.
    has_everyone: bool

    @classmethod
    def asked_for(cls, form: HistoryFilter) -> "Story | None":
        """A search has none, nor has a later page of the log."""
        if form.narrowed_to or form.page > 1 or form.campaign.is_tourney:
            return None
        today, number = form.today, form.round_number
        if number is None:
            # Until High Noon there is little to tell of a round, so the last one is told.
            is_young = today.number > 1 and today.in_play and today.keeps_secrets
            number = today.number - 1 if is_young else today.number
        return cls(form, number, has_everyone="everyone" in form.data)

    @property
    def heading(self) -> str:
        if not self.number:
            return "Before play"
        is_under_way = self.number == self.form.today.number and self.form.today.in_play
        return f"Round {self.number} so far" if is_under_way else f"Round {self.number}"

    @cached_property
    def chapter(self) -> Chapter:
        return summarised(self.form, self.number, [])

    @cached_property
    def tables(self) -> dict[str, Sequence[Place[Any]]]:
        standings = past.standings_after(self.form.cast, self.number)
        return standings.cut_to(None if self.has_everyone else LEADERS).tables

    @cached_property
    def realm(self) -> Realm:
        return realm_after(Atlas(self.form.cast), self.number)

    @cached_property
    def brackets(self) -> list[BracketDisplay]:
        drawn = Knockout.objects.filter(
            joust__campaign=self.form.campaign, action__round_number=self.number
        )
        jousts = Joust.objects.filter(pk__in=drawn.values("joust")).announced().whole()
        return brackets_of(jousts, self.form.cast)
