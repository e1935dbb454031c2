from collections.abc import Iterable, Mapping

from campaign.models import Action, Campaign, LedgerLine, Purse
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens, transfers
from campaign.services.actions import Entry
from campaign.services.cast import Cast


def open_purses(campaign: Campaign, kind: Purse.Kind, count: int = 1) -> list[Purse]:
    """Each with its escrow."""
    purses = Purse.objects.bulk_create(Purse(campaign=campaign, kind=kind) for _ in range(count))
    Purse.objects.bulk_create(
        Purse(campaign=campaign, kind=Purse.Kind.ESCROW, escrow_for=purse) for purse in purses
    )
    return purses


def bank(campaign: Campaign) -> int:
    return campaign.purses.get(kind=Purse.Kind.BANK).pk


def purse_owners(cast: Cast) -> dict[int, str]:
    """Everyone's name, by their purse. The bank is nobody's."""
    bodies = {one.purse_id: f"{one}’s purse" for one in cast.houses.values()}
    bodies |= {one.purse_id: f"{one}’s purse" for one in cast.alliances.values()}
    return bodies | {seat.purse_id: str(seat) for seat in cast.seats.values()}


def escrows(purse_ids: Iterable[int]) -> dict[int, int]:
    """The id of each one's escrow."""
    return dict(Purse.objects.filter(escrow_for__in=purse_ids).values_list("escrow_for", "pk"))


def balance(entry: Entry, purse_id: int) -> Tokens:
    """What the purse can spend, which leaves out what it has in escrow."""
    entry.reads(Purse.subject_for(purse_id))
    return Purse.objects.get(pk=purse_id).tokens


def require(entry: Entry, purse_id: int, owner: object, cost: Tokens, clause: str) -> None:
    """The bank can meet any cost."""
    if purse_id == bank(entry.campaign):
        return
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
    move_all(entry, [(source_id, target_id, tokens)], reason)


def move_all(entry: Entry, movements: Iterable[tuple[int, int, Tokens]], reason: str) -> None:
    """The only writer of balances in play. Start again adds them up afresh.

    Callers that must not leave a debt `require` first.
    """
    movements = [(source, target, tokens) for source, target, tokens in movements if tokens]
    touched = {pk for *ends, _ in movements for pk in ends}
    purses = entry.campaign.purses.select_related("escrow_for").in_bulk(touched)
    owed = {pk: purse.tokens.losses for pk, purse in purses.items()}
    lines = []
    for source_id, target_id, tokens in movements:
        source, target = purses[source_id], purses[target_id]
        for purse, change in ((source, -tokens), (target, tokens)):
            purse.renown += change.renown
            purse.infamy += change.infamy
            # Were the bank a subject, every stake and award would block the undoing of the last.
            if (owner := purse.escrow_for or purse).kind != Purse.Kind.BANK:
                entry.changes(owner)
        lines.append(
            LedgerLine(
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
        )
    LedgerLine.objects.bulk_create(lines)
    # An upsert, since it costs a fraction of bulk_update's CASE for every row.
    Purse.objects.bulk_create(
        purses.values(),
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["renown", "infamy"],
    )
    for pk, purse in purses.items():
        if purse.kind != Purse.Kind.BANK and not owed[pk].covers(purse.tokens.losses):
            _tell_of_debt(entry, purse)


def reverse(entry: Entry, mistake: Action, heading: str) -> None:
    """Send back all that it moved, into debt if it must."""
    for line in mistake.lines.reverse():
        move(entry, line.target_id, line.source_id, line.tokens, f"{heading}: {line.reason}")


def rebalance(entry: Entry, changes: Mapping[int, Tokens], reason: str) -> None:
    move_all(entry, transfers(changes), reason)


def adjust(entry: Entry, purse_id: int, change: Tokens, reason: str) -> None:
    """Change one purse, up or down, against the bank."""
    rebalance(entry, {purse_id: change, bank(entry.campaign): -change}, reason)


def _tell_of_debt(entry: Entry, purse: Purse) -> None:
    if owner := purse_owners(entry.cast).get(purse.pk):
        entry.tell_control(f"{owner} is left in debt by {purse.tokens.losses}.")
