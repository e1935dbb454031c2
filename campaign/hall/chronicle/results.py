"""Who won, as last corrected, in terms that the database can count by."""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import VerdictCorrection
from jousts.models import Result
from jousts.rules.bout import State


def ridden(rows: QuerySet[Any], bout: str = "bout") -> QuerySet[Any]:
    """The rows whose bout was won or drawn, each with the side that was its `victor`, if any."""
    latest = Result.objects.filter(bout=OuterRef(bout)).order_by("-pk")
    found: QuerySet[Any] = (
        rows.alias(ended_as=Subquery(latest.values("state")[:1]))
        .filter(ended_as__in=[State.WON, State.DRAWN])
        .annotate(victor=Subquery(latest.values("side")[:1]))
    )
    return found


def battle_victor(verdict: str) -> Coalesce:
    """The army that won, given the path to a verdict."""
    corrections = VerdictCorrection.objects.filter(verdict=OuterRef(verdict)).order_by("-pk")
    return Coalesce(Subquery(corrections.values("victor")[:1]), F(f"{verdict}__victor"))
