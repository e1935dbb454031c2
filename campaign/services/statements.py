"""The ledger as a purse's owner reads it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from campaign.models import LedgerLine, Purse
from campaign.rules.tokens import Tokens


@dataclass(frozen=True)
class StatementLine:
    line: LedgerLine
    # To what the owner has, escrow included. A move into or out of escrow changes nothing.
    change: Tokens

    @classmethod
    def of(cls, line: LedgerLine, purse_id: int) -> "StatementLine":
        change = Tokens()
        if _owner(line.target) == purse_id:
            change += line.tokens
        if _owner(line.source) == purse_id:
            change -= line.tokens
        return cls(line, change)


def lines_of(purse_id: int) -> QuerySet[LedgerLine]:
    """Newest first."""
    own = _with_escrow([purse_id])
    return _lines().filter(Q(source__in=own) | Q(target__in=own)).reverse()


def latest(purse_ids: Collection[int], most: int) -> dict[int, list[StatementLine]]:
    """The last few lines of many purses, in two queries."""
    if len(purse_ids) <= 2:
        # A phone or a bout's riders: two plain queries cost a third of the two below.
        return {pk: [StatementLine.of(n, pk) for n in lines_of(pk)[:most]] for pk in purse_ids}
    found: dict[int, set[LedgerLine]] = {pk: set() for pk in purse_ids}
    for end in ("source", "target"):
        recent = (
            LedgerLine.objects.filter(**{f"{end}__in": _with_escrow(purse_ids)})
            .annotate(age=Window(RowNumber(), partition_by=F(end), order_by="-pk"))
            .filter(age__lte=most)
        )
        for line in _lines().filter(pk__in=recent.values("pk")):
            found[_owner(getattr(line, end))].add(line)
    return {
        pk: [StatementLine.of(line, pk) for line in sorted(lines, key=lambda n: -n.pk)[:most]]
        for pk, lines in found.items()
    }


def _lines() -> QuerySet[LedgerLine]:
    return LedgerLine.objects.select_related("source", "target", "action")


def _with_escrow(purse_ids: Collection[int]) -> QuerySet[Purse]:
    return Purse.objects.filter(Q(pk__in=purse_ids) | Q(escrow_for__in=purse_ids))


def _owner(purse: Purse) -> int:
    return purse.escrow_for_id or purse.pk
