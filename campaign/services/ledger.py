from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from django.db.models import QuerySet

from campaign.models import Action, Alliance, Campaign, House, LedgerLine, Purse
from campaign.models.prepared import Prepared
from campaign.rules.refusal import Refusal
from campaign.rules.results import Movement
from campaign.rules.tokens import Tokens, transfers
from campaign.services.actions import Entry
from campaign.services.cast import Cast, Seat


def open_purses(campaign: Campaign, kind: Purse.Kind, count: int = 1) -> list[Purse]:
    """Each with its escrow."""
    purses = Purse.objects.bulk_create(Purse(campaign=campaign, kind=kind) for _ in range(count))
    Purse.objects.bulk_create(
        Purse(campaign=campaign, kind=Purse.Kind.ESCROW, escrow_for=purse) for purse in purses
    )
    return purses


def bank(campaign: Campaign) -> int:
    [pk] = _bank(campaign.pk)
    return pk


def purse_owners(cast: Cast) -> dict[int, str]:
    """Everyone's name, by their purse. The bank is nobody's."""
    return {pk: purse_name(owner) for pk, owner in cast.owners.items()}


def purse_name(owner: Seat | House | Alliance) -> str:
    """A House's own purse is not its total, which counts its members' too (L2)."""
    return str(owner) if isinstance(owner, Seat) else f"{owner}’s purse"


def escrows(purse_ids: Iterable[int]) -> dict[int, int]:
    """The id of each one's escrow."""
    return dict(_escrows(set(purse_ids)))


def balance(entry: Entry, purse_id: int) -> Tokens:
    """What the purse can spend, which leaves out what it has in escrow."""
    entry.reads(Purse.subject_for(purse_id))
    [purse] = _purses(entry.campaign.pk, [purse_id])
    return purse.tokens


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
    move_all(entry, [Movement(source_id, target_id, tokens)], reason)


def move_all(entry: Entry, movements: Iterable[Movement], reason: str) -> None:
    """The only writer of balances in play. Start again adds them up afresh.

    Callers that must not leave a debt `require` first.
    """
    movements = [one for one in movements if one.tokens and one.source != one.target]
    touched = {pk for *ends, _ in movements for pk in ends}
    purses = {purse.pk: purse for purse in _purses(entry.campaign.pk, touched)}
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
        is_deeper_in_debt = not owed[pk].covers(purse.tokens.losses)
        if purse.kind != Purse.Kind.BANK and (is_deeper_in_debt or pk in entry.debts):
            _note_debt(entry, purse)


def release(entry: Entry, movements: Sequence[Movement], reason: str) -> None:
    """Pay out what was staked. Each source is the purse that staked it."""
    escrow_of = escrows(movement.source for movement in movements)
    move_all(entry, [one._replace(source=escrow_of[one.source]) for one in movements], reason)


def reverse(entry: Entry, mistake: Action) -> None:
    """Send back all that it moved, into debt if it must."""
    for reason, lines in groupby(reversed(_lines(mistake.pk)), lambda line: line.reason):
        back = [Movement(line.target_id, line.source_id, line.tokens) for line in lines]
        move_all(entry, back, f"Undone: {reason}")


def rebalance(entry: Entry, changes: Mapping[int, Tokens], reason: str) -> None:
    move_all(entry, (Movement(*transfer) for transfer in transfers(changes)), reason)


def against_the_bank(campaign: Campaign, changes: Mapping[int, Tokens]) -> list[Movement]:
    """The movements that change these purses, up or down."""
    the_bank, movements = bank(campaign), []
    for purse, change in changes.items():
        movements.append(Movement(purse, the_bank, change.losses))
        movements.append(Movement(the_bank, purse, change.gains))
    return [movement for movement in movements if movement.tokens]


def _note_debt(entry: Entry, purse: Purse) -> None:
    """A later movement of the same action may pay it off again."""
    owner, debt = purse_owners(entry.cast).get(purse.pk), purse.tokens.losses
    if owner and debt:
        entry.debts[purse.pk] = f"{owner} is left in debt by {debt}."
    else:
        entry.debts.pop(purse.pk, None)


@Prepared
def _bank(campaign_id: int) -> QuerySet[Purse, int]:
    banks = Purse.objects.filter(campaign=campaign_id, kind=Purse.Kind.BANK)
    return banks.values_list("pk", flat=True)


@Prepared
def _purses(campaign_id: int, ids: Collection[int]) -> QuerySet[Purse]:
    return Purse.objects.filter(campaign=campaign_id, pk__in=ids).select_related("escrow_for")


@Prepared
def _escrows(purse_ids: Collection[int]) -> QuerySet[Purse, tuple[int, int]]:
    return Purse.objects.filter(escrow_for__in=purse_ids).values_list("escrow_for", "pk")


@Prepared
def _lines(action_id: int) -> QuerySet[LedgerLine]:
    return LedgerLine.objects.filter(action=action_id)
