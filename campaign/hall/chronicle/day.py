"""One player's own day: what they rode, fought, won and lost, round by round."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.core.paginator import Paginator

from campaign.hall.chronicle import events
from campaign.hall.chronicle.chart import Chart
from campaign.hall.chronicle.events.event import Event
from campaign.hall.chronicle.records import Records
from campaign.hall.chronicle.standings_history import StandingsHistory
from campaign.models import Region
from campaign.services.cast import Cast

ROUNDS_A_PAGE = 8


@dataclass(frozen=True)
class Deed:
    # A name that {% emblem %} takes. Land, awards and gifts have none.
    emblem: str
    sentence: str
    is_triumph: bool


@dataclass(frozen=True)
class OwnRound:
    number: int
    deeds: list[Deed]
    # Each is None if they were not playing. So is the rank while the standings are hidden.
    standing: int | None
    change: int | None
    rank: int | None


class Day:
    """Only battles with a verdict are in it, and no secret order has one."""

    def __init__(self, cast: Cast, player_id: int, page_number: str | None = None) -> None:
        self.cast, self.seat = cast, cast.seats[player_id]
        self.history = StandingsHistory(cast)
        self.series = self.history.of_player(self.seat)
        latest_first = range(len(self.series.standings) - 1, 0, -1)
        self.page = Paginator(latest_first, ROUNDS_A_PAGE).get_page(page_number)
        self.numbers = list(self.page)

    @cached_property
    def chart(self) -> Chart:
        return Chart.of([self.series])

    @cached_property
    def totals(self) -> dict[str, int]:
        records, pk = Records.of(self.cast), self.seat.pk
        return {
            "bouts_won": records.bouts_won[pk],
            "bouts_ridden": records.bouts_ridden[pk],
            "battles_won": records.battles_won[pk],
            "battles_fought": records.battles_fought[pk],
        }

    @cached_property
    def regions(self) -> list[Region]:
        return [land.region for land in self.cast.lands.values() if land.holder_id == self.seat.pk]

    @cached_property
    def chapters(self) -> list[OwnRound]:
        deeds: dict[int, list[Deed]] = defaultdict(list)
        for event in events.concerning(self.cast, self.seat, self.numbers):
            deeds[event.result.round_number] += self._deeds(event)
        return [self._chapter(number, deeds[number]) for number in self.numbers]

    def _chapter(self, number: int, deeds: list[Deed]) -> OwnRound:
        before, after = self.series.standings[number - 1 : number + 1]
        change = None if before is None or after is None else after - before
        is_hidden = self.cast.campaign.standings_hidden
        rank = None if is_hidden else self.history.rounds[number].rank_of(self.seat.pk)
        return OwnRound(number, deeds, after, change, rank)

    def _deeds(self, event: Event) -> Iterator[Deed]:
        pk = self.seat.pk
        if event.is_news and pk in event.player_ids:
            yield Deed(event.emblem, event.told_to(pk), event.is_triumph_for(self.seat))
        for transfer in event.transfers:
            if pk in transfer.player_ids:
                sentence = f"{transfer.headline_for(pk)} {transfer.detail_for(pk)}".strip()
                yield Deed("", sentence, transfer.is_gain_for(pk))
