"""The campaign told in slides. It is shown to the hall, so holds only what the hall may know."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from campaign.hall.chronicle import past
from campaign.hall.chronicle.chart import Chart
from campaign.hall.chronicle.honours import Honour, honours
from campaign.hall.chronicle.standings_history import Series, StandingsHistory
from campaign.hall.chronicle.summary import RoundSummary
from campaign.hall.chronicle.winners import winners_of
from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import realm_after
from campaign.services.cast import Cast
from campaign.services.today import Today

# What a projector has room for.
MAX_LABELS = 12


class Slide(NamedTuple):
    # Its template is hall/chronicle/slides/NAME.html.
    name: str
    # Which round it tells of, or which group of honours.
    number: int = 0

    @property
    def template(self) -> str:
        return f"hall/chronicle/slides/{self.name}.html"


@dataclass(frozen=True)
class Debrief:
    cast: Cast
    today: Today

    @cached_property
    def slides(self) -> list[Slide]:
        rounds = range(1, self.today.number + 1)
        slides = [Slide("title")]
        slides += [Slide(name, number) for number in rounds for name in ("round", "realm")]
        slides += [Slide("honours", 0), Slide("honours", 1)]
        # Once the campaign has ended, hidden standings are being kept for this slide (C5).
        names_winners = self._shows_standings or self.today.ended
        return [*slides, Slide("winners")] if names_winners else slides

    def content(self, slide: Slide) -> dict[str, Any]:
        """What its template needs. Only the slide on show is read."""
        match slide.name:
            case "title":
                return {"houses": [one for one in self.cast.houses.values() if not one.retired]}
            case "round":
                summary = RoundSummary(self.cast, slide.number)
                return {"summary": summary, "chart": self._chart(slide.number)}
            case "realm":
                return {"realm": realm_after(self._atlas, slide.number)}
            case "honours":
                heading, group = self._honours[slide.number]
                return {"heading": heading, "honours": group}
            case _:
                return {"winners": winners_of(past.standings_now(self.cast))}

    @property
    def _shows_standings(self) -> bool:
        return not self.cast.campaign.standings_hidden

    def _chart(self, until: int) -> Chart | None:
        if not (self._shows_standings and self._house_series):
            return None
        return Chart.of(self._house_series, until=until, max_labels=MAX_LABELS)

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self.cast)

    @cached_property
    def _house_series(self) -> list[Series]:
        return StandingsHistory(self.cast).of_houses()

    @cached_property
    def _honours(self) -> list[tuple[str, list[Honour]]]:
        return list(honours(self.cast).items())
