"""One player's own day: what they rode, fought, won and lost, round by round."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, Subquery

from campaign.hall.chronicle import late_corrections, results
from campaign.hall.chronicle.chart import Chart
from campaign.hall.chronicle.courses import Courses
from campaign.hall.chronicle.records import Records
from campaign.hall.chronicle.results import how_corrected
from campaign.models import Order, Part, Region, Title
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.services.cast import Cast
from jousts.models import Rider
from jousts.rules.bout import victory
from jousts.rules.sides import Side

ROUNDS_A_PAGE = 8


@dataclass(frozen=True)
class Deed:
    # A name that {% emblem %} takes. Land has none.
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
    caveats: list[str]


class Day:
    """Only battles with a verdict are in it, and no secret order has one."""

    def __init__(self, cast: Cast, player_id: int, page_number: str | None = None) -> None:
        self.cast, self.seat = cast, cast.seats[player_id]
        self.courses = Courses(cast)
        self.course = self.courses.of_player(self.seat)
        latest_first = range(len(self.course.standings) - 1, 0, -1)
        self.page = Paginator(latest_first, ROUNDS_A_PAGE).get_page(page_number)
        self.numbers = list(self.page)

    @cached_property
    def chart(self) -> Chart:
        return Chart.of([self.course])

    @cached_property
    def totals(self) -> dict[str, int]:
        records, pk = Records.of(self.cast.campaign), self.seat.pk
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
        deeds = defaultdict(list)
        for number, deed in (*self._bouts(), *self._battles(), *self._land()):
            deeds[number].append(deed)
        return [self._chapter(number, deeds[number]) for number in self.numbers]

    def _chapter(self, number: int, deeds: list[Deed]) -> OwnRound:
        before, after = self.course.standings[number - 1 : number + 1]
        change = None if before is None or after is None else after - before
        is_hidden = self.cast.campaign.standings_hidden
        rank = None if is_hidden else self.courses.rounds[number].rank_of(self.seat.pk)
        own = [one for one in self._late_corrections if self.seat.purse_id in one.purse_ids]
        return OwnRound(number, deeds, after, change, rank, late_corrections.caveats(own, number))

    @cached_property
    def _late_corrections(self) -> list[late_corrections.LateCorrection]:
        return late_corrections.since(self.cast.campaign, min(self.numbers, default=0))

    def _bouts(self) -> Iterator[tuple[int, Deed]]:
        own = Rider.objects.filter(player=self.seat.pk, bout__round__number__in=self.numbers)
        riders = Rider.objects.filter(bout__in=own.values("bout"))
        for bout in results.bout_reports(self.cast, riders):
            side = Side(bout.player_ids.index(self.seat.pk))
            opponent = bout.riders[side.other]
            if bout.victor is None:
                sentence = f"You drew with {opponent}."
            elif bout.victor is side:
                sentence = f"{victory('You', opponent, bout.format)}."
            else:
                sentence = f"{victory(opponent, 'you', bout.format)}."
            yield bout.round_number, Deed("lance", sentence, bout.victor is side)

    def _battles(self) -> Iterator[tuple[int, Deed]]:
        orders = Order.objects.filter(battle=OuterRef("verdict__battle")).order_by("-pk")
        parts = Part.objects.filter(
            player=self.seat.pk,
            verdict__battle__round__number__in=self.numbers,
            verdict__battle__withdrawal=None,
        ).values_list(
            "verdict__battle__round__number",
            Subquery(orders.values("region__name")[:1]),
            "army",
            results.battle_victor("verdict"),
        )
        for number, region, army, victor in parts:
            verb = "attacked" if army == Army.ATTACK else "defended"
            sentence = f"You {verb} {region}, and {'won' if army == victor else 'lost'}."
            yield number, Deed("swords", sentence, army == victor)

    def _land(self) -> Iterator[tuple[int, Deed]]:
        pk = self.seat.pk
        earlier = Title.objects.filter(region=OuterRef("region"), pk__lt=OuterRef("pk"))
        titles = (
            Title.objects.filter(region__in=Title.objects.filter(holder=pk).values("region"))
            .filter(action__round_number__in=self.numbers)
            .exclude(action__kind=Kind.SETUP)
            .annotate(former=Subquery(earlier.order_by("-pk").values("holder")[:1]))
            .filter(Q(holder=pk) | Q(former=pk))
            .select_related("action", "region", "annulment")
        )
        late = {one.action_id for one in self._late_corrections}
        for title in titles:
            number, region = title.action.round_number, title.region
            holder, former = title.holder_id, title.former
            why = how_corrected(
                by_correction=title.is_return or title.action_id in late,
                is_annulled=hasattr(title, "annulment"),
            )
            if holder != pk:
                to = f" to {self.cast.seats[holder]}" if holder else ""
                yield number, Deed("", f"You lost {region}{to}{why}.", is_triumph=False)
            elif former != pk:
                taken = f" from {self.cast.seats[former]}" if former else ""
                yield number, Deed("", f"You gained {region}{taken}{why}.", is_triumph=True)
