"""A duel is fought away from the app, which only remembers it (W7)."""

from dataclasses import dataclass

from campaign.models import Player
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import ledger
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from jousts.models import Bout, Duel, DuelOutcome
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts


@dataclass(frozen=True)
class Appointment:
    """A duel that has been called and not yet recorded."""

    pk: int
    caller: str
    called: str
    player_ids: tuple[int, int]
    is_due: bool


def appointments(cast: Cast, today: Today) -> list[Appointment]:
    return [
        Appointment(
            duel.pk,
            str(cast.seats[duel.caller_id]),
            str(cast.seats[duel.called_id]),
            (duel.caller_id, duel.called_id),
            is_due=duel.round.number < today.number,
        )
        for duel in Duel.objects.filter(round__campaign=cast.campaign).pending()
    ]


@action(Kind.DUEL)
def call(entry: Entry, bout: Bout) -> None:
    round_ = entry.today.playing().round
    loaded = bouts.reread(entry, bout)
    result = loaded.bout.result
    if result is None or result.state != State.DEMURRED or result.side is None:
        raise Refusal("A duel is called only on a rider who has demurred.", clause="W6")
    if Duel.objects.filter(bout=bout).exists():
        raise Refusal("A duel has already been called over this bout.", clause="W6")
    called, caller = loaded.riders[result.side], loaded.riders[Side(result.side).other]
    if not (isinstance(caller, Seat) and isinstance(called, Seat)):
        raise Refusal(
            "A duel is between two players, and one of these riders is an NPC.", clause="W7"
        )
    duel = entry.add(Duel, bout=bout, round=round_, caller_id=caller.pk, called_id=called.pk)
    entry.changes(duel, caller, called)
    entry.log(f"{caller} calls {called} to a duel at the next Dawn.")


@action(Kind.DUEL)
def fought(
    entry: Entry, duel: Duel, winner: Player, tokens: Tokens, *, loser_pays: bool = False
) -> None:
    """The renown goes to the winner, and the infamy to the loser."""
    seats = _settle(entry, duel, DuelOutcome.State.FOUGHT, winner)
    if winner.pk not in (seat.pk for seat in seats):
        raise Refusal(f"{winner} is not in this duel.", clause="W7")
    won, lost = seats if seats[0].pk == winner.pk else seats[::-1]
    renown, sentence = Tokens(tokens.renown), f"{won} won a duel with {lost}"
    if loser_pays:
        ledger.require(entry, lost.purse_id, lost, renown, "L5")
    source = lost.purse_id if loser_pays else ledger.bank(entry.campaign)
    ledger.move(entry, source, won.purse_id, renown, sentence)
    ledger.adjust(entry, lost.purse_id, Tokens(infamy=tokens.infamy), sentence)
    entry.log(f"{sentence}.", [f"Tokens: {tokens}."] if tokens else ())


@action(Kind.DUEL)
def refused(entry: Entry, duel: Duel, infamy: int = 0) -> None:
    caller, called = _settle(entry, duel, DuelOutcome.State.REFUSED)
    shame, sentence = Tokens(infamy=infamy), f"{called} refused a duel with {caller}"
    ledger.adjust(entry, called.purse_id, shame, sentence)
    entry.log(f"{sentence}, and took {shame}." if shame else f"{sentence}.")


@action(Kind.DUEL)
def dropped(entry: Entry, duel: Duel) -> None:
    caller, called = _settle(entry, duel, DuelOutcome.State.DROPPED)
    entry.log(f"The duel between {caller} and {called} was dropped.")


def _settle(
    entry: Entry, duel: Duel, state: DuelOutcome.State, winner: Player | None = None
) -> tuple[Seat, Seat]:
    if not Duel.objects.pending().filter(pk=duel.pk).exists():
        raise Refusal("That duel has already been recorded, or undone.", clause="W7")
    seats = entry.cast.only([duel.caller_id, duel.called_id])
    entry.add(DuelOutcome, duel=duel, state=state, winner=winner)
    entry.is_about(duel)
    entry.changes(*seats.values())
    return seats[duel.caller_id], seats[duel.called_id]
