"""Who won, as last corrected, without loading a bout or a battle whole."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import House, VerdictCorrection
from campaign.services.cast import Cast
from jousts.models import Result, Rider
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side


@dataclass(frozen=True)
class BoutReport:
    pk: int
    number: int
    round_number: int
    format: str
    riders: Pair[str]
    # An NPC has neither of these.
    player_ids: Pair[int | None]
    houses: Pair[House | None]
    victor: Side | None


def ridden(rows: QuerySet[Any], bout: str = "bout") -> QuerySet[Any]:
    """The rows whose bout was won or drawn, each with the side that was its `victor`, if any."""
    latest = Result.objects.filter(bout=OuterRef(bout)).order_by("-pk")
    found: QuerySet[Any] = (
        rows.alias(ended_as=Subquery(latest.values("state")[:1]))
        .filter(ended_as__in=[State.WON, State.DRAWN])
        .annotate(victor=Subquery(latest.values("side")[:1]))
    )
    return found


def bout_reports(cast: Cast, riders: QuerySet[Rider]) -> list[BoutReport]:
    """Of the bouts that were won or drawn, given both riders of each."""
    of_bout = ("bout", "bout__number", "bout__round__number", "bout__format", "victor")
    rows = ridden(riders).order_by("bout", "side").values_list(*of_bout, "player", "npc__name")
    reports = []
    for (pk, number, round_number, format_, victor), both in groupby(rows, lambda row: row[:-2]):
        (*_, one_id, one_npc), (*_, other_id, other_npc) = both
        one, other = cast.seats.get(one_id), cast.seats.get(other_id)
        report = BoutReport(
            pk=pk,
            number=number,
            round_number=round_number,
            format=format_,
            riders=(str(one or one_npc), str(other or other_npc)),
            player_ids=(one_id, other_id),
            houses=(one.house if one else None, other.house if other else None),
            victor=None if victor is None else Side(victor),
        )
        reports.append(report)
    return reports


def battle_victor(verdict: str) -> Coalesce:
    """The army that won, given the path to a verdict."""
    corrections = VerdictCorrection.objects.filter(verdict=OuterRef(verdict)).order_by("-pk")
    return Coalesce(Subquery(corrections.values("victor")[:1]), F(f"{verdict}__victor"))


def how_corrected(*, by_correction: bool, is_annulled: bool) -> str:
    """To end a sentence about land, which is told as each round left it."""
    if by_correction:
        return ", when an earlier result was corrected"
    return ", on a result that was later corrected" if is_annulled else ""
