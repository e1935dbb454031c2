"""A page's passages by round, each round opening with its summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from campaign.hall.chronicle.editions import Edition
from campaign.hall.chronicle.forms import HistoryFilter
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
    edition: Edition | None

    @cached_property
    def overruled(self) -> list[HistoryLine]:
        actions = self.summary.overruled if self.summary else []
        return list(self.reader.read([one.pk for one in actions]).values()) if actions else []


def chapters(
    form: HistoryFilter, passages: list[Passage], opened: int | None = None
) -> list[Chapter]:
    """A search or a tourney has no summaries. Nor has a round `opened` on an earlier page."""
    reader, found = form.reader(), []
    ended = Edition.of_ended_rounds(form.campaign)
    for number, its_own in groupby(passages, key=lambda passage: passage.round_number):
        summary, edition = None, None
        if number not in (0, opened) and not (form.narrowed_to or form.campaign.is_tourney):
            summary = RoundSummary(form.cast, number, sees_all=reader.sees_all)
            is_present = number == form.today.number
            edition = Edition.of_present_round(form.campaign, number) if is_present else ended
        found.append(Chapter(number, list(its_own), reader, summary, edition))
    return found
