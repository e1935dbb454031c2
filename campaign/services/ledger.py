from collections.abc import Mapping

from campaign.models import Campaign, LedgerLine, Purse
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens, transfers
from campaign.services.actions import Entry


def open_purse(campaign: Campaign, kind: Purse.Kind) -> Purse:
    purse = campaign.purses.create(kind=kind)
    campaign.purses.create(kind=Purse.Kind.ESCROW, escrow_for=purse)
    return purse


def bank(campaign: Campaign) -> int:
    return campaign.purses.get(kind=Purse.Kind.BANK).pk


def escrow(purse_id: int) -> int:
    return Purse.objects.get(escrow_for=purse_id).pk


def balance(entry: Entry, purse_id: int) -> Tokens:
    """What the purse can spend, which leaves out what it has in escrow."""
    entry.reads(Purse.subject_for(purse_id))
    return Purse.objects.get(pk=purse_id).tokens


def require(entry: Entry, purse_id: int, owner: object, cost: Tokens, clause: str) -> None:
    held = balance(entry, purse_id)
    if not held.covers(cost):
        token = "infamy" if held.covers(Tokens(renown=cost.renown)) else "renown"
        raise Refusal(
            f"{owner} has {getattr(held, token)} {token} to hand, "
            f"and this needs {getattr(cost, token)}.",
            clause=clause,
            field=token,
        )


def move(entry: Entry, source_id: int, target_id: int, tokens: Tokens, reason: str) -> None:
    """The only writer of balances. Callers that must not leave a debt `require` first."""
    if not tokens:
        return
    purses = entry.campaign.purses.in_bulk([source_id, target_id])
    source, target = purses[source_id], purses[target_id]
    for purse, change in ((source, -tokens), (target, tokens)):
        purse.renown += change.renown
        purse.infamy += change.infamy
        purse.save(update_fields=["renown", "infamy"])
        if purse.kind != Purse.Kind.BANK:
            entry.changes(Purse.subject_for(purse.escrow_for_id or purse.pk))
    LedgerLine.objects.create(
        action=entry.action,
        source=source,
        target=target,
        renown=tokens.renown,
        infamy=tokens.infamy,
        reason=reason,
        source_renown=source.renown,
        source_infamy=source.infamy,
        target_renown=target.renown,
        target_infamy=target.infamy,
    )


def rebalance(entry: Entry, changes: Mapping[int, Tokens], reason: str) -> None:
    for source, target, tokens in transfers(changes):
        move(entry, source, target, tokens, reason)


def adjust(entry: Entry, purse_id: int, change: Tokens, reason: str) -> None:
    """Change one purse, up or down, against the bank."""
    rebalance(entry, {purse_id: change, bank(entry.campaign): -change}, reason)
