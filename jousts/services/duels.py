"""A duel is fought away from the app, which only remembers it (W7)."""

from dataclasses import dataclass

from campaign.models import THE_CAST, Player, Settlement
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import Cause, Reckoning
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import cast_changes, ledger, settlements
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from jousts.models import Bout, Duel
from jousts.rules.bout import State
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts


@dataclass(frozen=True)
class Appointment:
    """A duel that has been called and not yet recorded."""

    pk: int
    caller: str
    called: str
    player_ids: tuple[int, int]
    is_due: bool
    # Those in which it could have been fought and not recorded, the latest first.
    earlier_rounds: range


def appointments(cast: Cast, today: Today) -> list[Appointment]:
    return [
        Appointment(
            duel.pk,
            str(cast.seats[duel.caller_id]),
            str(cast.seats[duel.called_id]),
            (duel.caller_id, duel.called_id),
            is_due=duel.round.number < today.number,
            earlier_rounds=range(today.number - 1, 0, -1),
        )
        for duel in Duel.objects.filter(round__campaign=cast.campaign).pending()
    ]


@action(Kind.DUEL)
def call(entry: Entry, bout: Bout) -> None:
    loaded = bouts.reread(entry, bout)
    if (side := loaded.bout.demurrer) is None:
        raise Refusal("A duel is called only on a rider who has demurred.", clause="W6")
    if loaded.bout.has_duel:
        raise Refusal("A duel has already been called over this bout.", clause="W6")
    called, caller = loaded.riders[side], loaded.riders[side.other]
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
def record(
    entry: Entry,
    duel: Duel,
    report: DuelReport,
    *,
    holds_them: bool = False,
    round_number: int | None = None,
) -> None:
    found = Duel.objects.pending().filter(pk=duel.pk).first()
    if found is None:
        raise Refusal("That duel has already been recorded, or undone.", clause="W7")
    seats, is_late = _duellists(entry, found), settlements.is_late(entry, round_number)
    if report.loser_pays and report.state is not DuelState.DROPPED and not is_late:
        loser = seats[report.winner.other]
        ledger.require(entry, loser.purse_id, loser, Tokens(report.tokens.renown), "L5")
    reckoning = _reckoning(entry, report, seats)
    settlements.settle(
        entry,
        Cause.DUEL,
        reckoning,
        of=found,
        when=settlements.last_in(entry, round_number),
        # A duel whose result was made void is due again.
        replaces=found.result,
    )
    holds = _hold(entry, seats) if holds_them and not is_late and report.is_fought else []
    entry.log(settlements.told_late(entry, round_number, f"{reckoning.sentence}."), holds)


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, report: DuelReport | None, reason: str) -> None:
    """With no report its result is made void, and the duel is due again. Any hold stays."""
    settlements.require_standing(entry, mistake)
    duel = mistake.duels.get()
    seats = _duellists(entry, duel)
    if report is None:
        sentence = as_recorded(mistake, seats).told(seats)
        settlements.void(entry, mistake, sentence, reason, of=duel)
        entry.log(f"Made void ({reason}): {sentence}.")
        return
    reckoning = _reckoning(entry, report, seats)
    settlements.settle(entry, Cause.DUEL, reckoning, of=duel, replaces=mistake, reason=reason)
    entry.log(f"Put right ({reason}): {reckoning.sentence}.")


def duellists(duel: Duel, cast: Cast) -> Pair[Seat]:
    """Whoever called it comes first."""
    seats = cast.only([duel.caller_id, duel.called_id])
    return seats[duel.caller_id], seats[duel.called_id]


def as_recorded(result: Settlement, seats: Pair[Seat]) -> DuelReport:
    recorded = result.before_any_void()
    winner, paid = Side(recorded.side or 0), recorded.paid
    won, lost = (paid.get(seats[side].purse_id, Tokens()) for side in (winner, winner.other))
    tokens = Tokens(won.renown, lost.infamy)
    return DuelReport(DuelState(recorded.state), winner, tokens, loser_pays=lost.renown < 0)


def tell_of_a_lost_demurral(entry: Entry, bout: Bout, replaced: Settlement) -> None:
    """After a bout's result is replaced. A duel that is still to be fought lapses by itself."""
    if replaced.state != State.DEMURRED:
        return
    now = bout.results.latest("pk")
    if (now.state, now.side) == (replaced.state, replaced.side):
        return
    for duel in Duel.objects.filter(bout=bout, called=bout.rider_ids[replaced.side or 0]):
        entry.changes(duel)
        if duel.result is None or duel.result.is_void:
            entry.add_sentence("The duel that it led to is dropped.")
        elif duel.result.state != DuelState.DROPPED:
            entry.tell_control(f"The duel that it led to was {duel.result.state}, and that stands.")


def _duellists(entry: Entry, duel: Duel) -> Pair[Seat]:
    seats = duellists(duel, entry.cast)
    entry.is_about(duel)
    entry.changes(*seats)
    return seats


def _reckoning(entry: Entry, report: DuelReport, seats: Pair[Seat]) -> Reckoning:
    is_dropped = report.state is DuelState.DROPPED
    if is_dropped and report.tokens:
        sentence = f"A duel that is dropped moves no tokens, and you typed {report.tokens}."
        entry.ask(Question(sentence, go_ahead="Drop it all the same"))
    purses = pair(lambda side: seats[side].purse_id)
    return Reckoning(
        report.told(seats),
        report.state,
        None if is_dropped else report.winner,
        report.movements(purses, ledger.bank(entry.campaign)),
    )


def _hold(entry: Entry, seats: Pair[Seat]) -> list[str]:
    """One who is held already may be held for longer, so is left as they are."""
    for seat in seats:
        cast_changes.keep_from_travelling(entry, seat)
    entry.changes(THE_CAST)
    free = [seat for seat in seats if not seat.held]
    for seat in free:
        cast_changes.add_hold(entry, seat, "duelling", ends_with_round=True)
    return [f"{seat} is held until the round ends." for seat in free]


def _add(entry: Entry, caller: Seat, called: Seat, bout: Bout | None) -> Duel:
    round_ = entry.today.playing().round
    duel = entry.add(Duel, bout=bout, round=round_, caller_id=caller.pk, called_id=called.pk)
    entry.changes(duel, caller, called)
    entry.log(f"{caller} calls {called} to a duel at the next Dawn.")
    return duel
