"""A duel is fought away from the app, which only remembers it (W7)."""

from dataclasses import dataclass

from campaign.models import THE_CAST, Player
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import cast_changes, ledger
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
    _add(entry, caller, called, bout)


@action(Kind.DUEL)
def call_between(entry: Entry, caller: Player, called: Player) -> None:
    """Over anything at all."""
    if caller == called:
        raise Refusal("A duel needs two different players.", clause="W7", field="called")
    seats = entry.seats([caller, called])
    between = Duel.objects.pending().filter(
        caller__in=[caller, called], called__in=[caller, called]
    )
    if between.exists():
        raise Refusal(f"{listed(seats)} already have a duel to fight.", clause="W7")
    entry.is_about(_add(entry, seats[0], seats[1], bout=None))


@action(Kind.DUEL)
def fought(
    entry: Entry,
    duel: Duel,
    winner: Player,
    tokens: Tokens,
    *,
    loser_pays: bool = False,
    holds_them: bool = False,
) -> None:
    """The renown goes to the winner, and the infamy to the loser."""
    seats = _settle(entry, duel, DuelOutcome.State.FOUGHT, winner)
    if winner.pk not in (seat.pk for seat in seats):
        raise Refusal(f"{winner} is not in this duel.", clause="W7")
    won, lost = seats if seats[0].pk == winner.pk else seats[::-1]
    sentence = f"{won} won a duel with {lost}"
    _pay(entry, (won, lost), tokens, sentence, loser_pays=loser_pays)
    details = [f"Tokens: {tokens}."] if tokens else []
    for seat in seats if holds_them else ():
        # One who is held already may be held for longer.
        if not seat.held:
            cast_changes.add_hold(entry, seat, "duelling", ends_with_round=True)
            entry.changes(THE_CAST)
            details.append(f"{seat} is held until the round ends.")
    entry.log(f"{sentence}.", details)


@action(Kind.DUEL)
def refused(entry: Entry, duel: Duel, tokens: Tokens, *, loser_pays: bool = False) -> None:
    """Whoever called it counts as the winner."""
    caller, called = _settle(entry, duel, DuelOutcome.State.REFUSED)
    shame, sentence = Tokens(infamy=tokens.infamy), f"{called} refused a duel with {caller}"
    _pay(entry, (caller, called), tokens, sentence, loser_pays=loser_pays)
    details = [f"{caller} earned {Tokens(tokens.renown)}."] if tokens.renown else []
    entry.log(f"{sentence}, and took {shame}." if shame else f"{sentence}.", details)


@action(Kind.DUEL)
def dropped(entry: Entry, duel: Duel, typed: Tokens | None = None) -> None:
    if typed:
        sentence = f"A duel that is dropped moves no tokens, and you typed {typed}."
        entry.ask(Question(sentence, go_ahead="Drop it all the same"))
    caller, called = _settle(entry, duel, DuelOutcome.State.DROPPED)
    entry.log(f"The duel between {caller} and {called} was dropped.")


@action(Kind.CORRECTION)
def reopen(entry: Entry, duel: Duel) -> None:
    """For a result found wrong too late to undo. Its tokens go back, into debt if they must."""
    outcome = DuelOutcome.objects.filter(duel=duel).exclude(state=DuelOutcome.State.DROPPED).first()
    if outcome is None:
        raise Refusal("That duel has no result to take back.", clause="W7")
    if entry.campaign.actions.corrections().filter(about=duel.subject).exists():
        raise Refusal("That result has already been taken back.", clause="W7")
    ledger.reverse(entry, outcome.action, "Taken back")
    again = entry.add(Duel, round=duel.round, caller=duel.caller, called=duel.called)
    entry.is_about(duel)
    entry.changes(again)
    entry.names(duel.caller_id, duel.called_id)
    entry.log(f"Taken back, to be recorded again: {outcome.action.sentence}")


def drop_with_its_demurral(entry: Entry, bout: Bout) -> list[str]:
    """For when that is corrected or made void. Returns what the hall is told."""
    duel = Duel.objects.filter(bout=bout).first()
    if duel is None:
        return []
    entry.changes(duel)
    if not hasattr(duel, "outcome"):
        entry.add(DuelOutcome, duel=duel, state=DuelOutcome.State.DROPPED)
        return ["The duel that it led to is dropped."]
    if duel.outcome.state == DuelOutcome.State.REFUSED:
        entry.tell_control("The duel that it led to was refused. Any tokens for that have stayed.")
    return []


def _add(entry: Entry, caller: Seat, called: Seat, bout: Bout | None) -> Duel:
    round_ = entry.today.playing().round
    duel = entry.add(Duel, bout=bout, round=round_, caller_id=caller.pk, called_id=called.pk)
    entry.changes(duel, caller, called)
    entry.log(f"{caller} calls {called} to a duel at the next Dawn.")
    return duel


def _pay(
    entry: Entry, seats: tuple[Seat, Seat], tokens: Tokens, reason: str, *, loser_pays: bool
) -> None:
    (won, lost), renown = seats, Tokens(tokens.renown)
    if loser_pays:
        ledger.require(entry, lost.purse_id, lost, renown, "L5")
    source = lost.purse_id if loser_pays else ledger.bank(entry.campaign)
    ledger.move(entry, source, won.purse_id, renown, reason)
    ledger.adjust(entry, lost.purse_id, Tokens(infamy=tokens.infamy), reason)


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
