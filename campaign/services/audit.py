"""Adding the ledger up again."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.models import Campaign, LedgerLine
from campaign.rules import subjects
from campaign.rules.tokens import Tokens
from campaign.services.history import fact_models
from campaign.services.standings import earned

CLEARED = "cleared"


@dataclass(frozen=True)
class Restarts:
    """What each "Start again" is about. It notes how many actions it cleared, under CLEARED."""

    campaign: Campaign

    @property
    def subject(self) -> str:
        return subjects.name("restarts", self.campaign.pk)

    def cleared(self) -> int:
        return sum(row.entered[CLEARED] for row in self.campaign.actions.filter(about=self.subject))


def faults(campaign: Campaign) -> Iterator[str]:
    yield from _in_balances(campaign)
    yield from _in_results(campaign)
    yield from _in_history(campaign)


def _in_balances(campaign: Campaign) -> Iterator[str]:
    sums: dict[int, Tokens] = defaultdict(Tokens)
    for line in LedgerLine.objects.filter(action__campaign=campaign):
        sums[line.source_id] -= line.tokens
        sums[line.target_id] += line.tokens
        if (sums[line.source_id], sums[line.target_id]) != (line.source_after, line.target_after):
            yield f"Ledger line {line.pk} ({line.reason}) does not follow from the lines before it."
            # Report the break once, and not every line after it.
            return
    for purse in campaign.purses.all():
        if purse.tokens != sums[purse.pk]:
            yield f"Purse {purse.pk} holds {purse.tokens}, but its lines make {sums[purse.pk]}."


def _in_results(campaign: Campaign) -> Iterator[str]:
    """What everyone owns, in escrow or not, is what the results that stand have paid them."""
    owned: dict[int, Tokens] = defaultdict(Tokens)
    for purse in campaign.purses.all():
        owned[purse.escrow_for_id or purse.pk] += purse.tokens
    due = earned(campaign)
    for pk, tokens in owned.items():
        if tokens != due.get(pk, Tokens()):
            yield f"Purse {pk} owns {tokens}, but its results make {due.get(pk, Tokens())}."


def _in_history(campaign: Campaign) -> Iterator[str]:
    recorded = campaign.revision - Restarts(campaign).cleared()
    if (actions := campaign.actions.count()) != recorded:
        yield f"The history has {actions} actions, but {recorded} were recorded."
    undos = campaign.actions.exclude(undoes=None).prefetch_related("lines", "undoes__lines")
    for undo in undos:
        assert undo.undoes is not None
        done = [(n.source_id, n.target_id, n.tokens) for n in undo.undoes.lines.all()]
        undone = [(n.target_id, n.source_id, n.tokens) for n in undo.lines.all()]
        if done != undone[::-1]:
            yield f"Action {undo.pk} does not reverse the ledger lines of the action it undid."
    for model in fact_models():
        if model._default_manager.filter(action__undone_by__campaign=campaign).exists():
            yield f"An undone action has left a {model._meta.verbose_name} behind."
