"""The ledger as a purse's owner reads it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet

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


def _lines() -> QuerySet[LedgerLine]:
    return LedgerLine.objects.select_related("source", "target", "action")


def _with_escrow(purse_ids: Collection[int]) -> QuerySet[Purse]:
    return Purse.objects.filter(Q(pk__in=purse_ids) | Q(escrow_for__in=purse_ids))


def _owner(purse: Purse) -> int:
    return purse.escrow_for_id or purse.pk
