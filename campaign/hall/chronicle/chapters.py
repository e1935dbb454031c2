"""A page's passages by round, and each round's summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from campaign.hall.chronicle.forms import HistoryFilter
from campaign.hall.chronicle.last_changes import LastChange
from campaign.hall.chronicle.lines import HistoryLine, LineReader
from campaign.hall.chronicle.passages import Passage
from campaign.hall.chronicle.summary import RoundSummary


@dataclass(frozen=True)
class Chapter:
    number: int
    passages: list[Passage]
    reader: LineReader
    # Nothing of it is read unless it has to be drawn.
    summary: RoundSummary | None
    # Until this changes, the summary stays as it was drawn.
    last_change: LastChange | None

    @cached_property
    def overruled(self) -> list[HistoryLine]:
        actions = self.summary.overruled if self.summary else []
        return list(self.reader.read([one.pk for one in actions]).values()) if actions else []


def chapters(
    form: HistoryFilter, passages: list[Passage], *, with_summaries: bool
) -> list[Chapter]:
    """A search or a tourney has no summaries."""
    with_summaries &= not (form.narrowed_to or form.campaign.is_tourney)
    return [
        summarised(form, number, list(its_own))
        if with_summaries
        else Chapter(number, list(its_own), form.reader(), None, None)
        for number, its_own in groupby(passages, key=lambda passage: passage.round_number)
    ]


def summarised(form: HistoryFilter, number: int, passages: list[Passage]) -> Chapter:
    reader = form.reader()
    if not number:
        return Chapter(number, passages, reader, None, None)
    if number == form.today.number:
        last_change: LastChange | None = LastChange.of_present_round(form.campaign, number)
    else:
        last_change = LastChange.of_ended_rounds(form.campaign)
    summary = RoundSummary(form.cast, number, sees_all=reader.sees_all)
    return Chapter(number, passages, reader, summary, last_change)
