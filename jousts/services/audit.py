"""Checking that the ledger did what the bouts say."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.models import Campaign, LedgerLine, Purse
from campaign.rules import subjects
from campaign.rules.tokens import Tokens
from jousts.models import Bout


def faults(campaign: Campaign) -> Iterator[str]:
    moved: dict[str, dict[int, Tokens]] = defaultdict(lambda: defaultdict(Tokens))
    lines = LedgerLine.objects.filter(
        action__campaign=campaign, action__about__startswith=Bout.subject_prefix()
    )
    for about, source, target, renown, infamy in lines.values_list(
        "action__about", "source", "target", "renown", "infamy"
    ):
        moved[about][source] -= Tokens(renown, infamy)
        moved[about][target] += Tokens(renown, infamy)

    escrows = dict(campaign.purses.filter(kind=Purse.Kind.ESCROW).values_list("escrow_for", "pk"))
    bouts = Bout.objects.filter(round__campaign=campaign).outline()
    due = {bout.subject: _due(bout, escrows) for bout in bouts.prefetch_related("results__payouts")}
    for subject in sorted(moved.keys() | due.keys()):
        if _nonzero(moved[subject]) != _nonzero(due.get(subject, {})):
            yield f"The ledger lines of {subjects.in_words(subject)} do not match how it stands."


def _due(bout: Bout, escrows: dict[int, int]) -> dict[int, Tokens]:
    if bout.result:
        return {payout.purse_id: payout.tokens for payout in bout.result.payouts.all()}
    due: dict[int, Tokens] = defaultdict(Tokens)
    for stake in bout.staked or ():
        due[stake.purse_id] -= stake.tokens
        due[escrows[stake.purse_id]] += stake.tokens
    return due


def _nonzero(changes: dict[int, Tokens]) -> dict[int, Tokens]:
    return {purse: change for purse, change in changes.items() if change}
