"""Why a purse holds what it does: its lines from the opening tokens, with a running balance."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Q, Sum

from campaign.models import LedgerLine, Settlement
from campaign.rules.tokens import Tokens
from campaign.services import statements

LINES_A_PAGE = 25


@dataclass(frozen=True)
class Posting:
    line: LedgerLine
    # Tokens in escrow are still their owner's (L2), so staking changes neither of these.
    change: Tokens
    balance: Tokens
    # What it paid out, unless it is a stake, set-up or an undoing.
    result: Settlement | None


@dataclass(frozen=True)
class Statement:
    page: "Page[LedgerLine]"
    brought_forward: Tokens
    postings: list[Posting]

    @classmethod
    def of(cls, purse_id: int, page_number: str | None = None) -> "Statement":
        """The earliest line first. Unless a page is asked for, it is the last: today's balance."""
        pages = Paginator(statements.lines_of(purse_id).reverse(), LINES_A_PAGE)
        page = pages.get_page(page_number or pages.num_pages)
        lines = list(page)
        opening = _before(lines[0], purse_id) if page.has_previous() else Tokens()
        results = Settlement.objects.by_action(line.action_id for line in lines)
        postings, balance = [], opening
        for line in lines:
            change = statements.StatementLine.of(line, purse_id).change
            balance += change
            postings.append(Posting(line, change, balance, results.get(line.action_id)))
        return cls(page, opening, postings)

    @property
    def balance(self) -> Tokens:
        """At the foot of this page."""
        return self.postings[-1].balance if self.postings else self.brought_forward


def _before(line: LedgerLine, purse_id: int) -> Tokens:
    earlier = statements.lines_of(purse_id).filter(pk__lt=line.pk)

    def total(end: str) -> Tokens:
        own = earlier.filter(Q(**{end: purse_id}) | Q(**{f"{end}__escrow_for": purse_id}))
        sums = own.aggregate(r=Sum("renown", default=0), i=Sum("infamy", default=0))
        return Tokens(sums["r"], sums["i"])

    return total("target") - total("source")
