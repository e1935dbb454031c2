"""Bouts put right after the fact (W12). The tokens move now, into debt if they must."""

from dataclasses import dataclass

from campaign.models import Player, Round
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import ledger
from campaign.services.actions import Entry, action
from jousts.models import Bout, Result
from jousts.rules import wager
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side
from jousts.services import bouts
from jousts.services.bouts import Riding
from jousts.services.lists import Lists


@dataclass(frozen=True)
class Slip:
    """A whole bout as paper records it."""

    stakes: Pair[Tokens]
    state: State
    victor: Side | None = None


@action("correction")
def enter_late(entry: Entry, round_: Round, riders: Pair[Player], slip: Slip) -> None:
    seats = entry.seat(riders[0]), entry.seat(riders[1])
    joust_of = Lists(round_).joust_of
    joust = joust_of.get(seats[0].pk) or joust_of.get(seats[1].pk)
    riding = bouts.open_bout(entry, round_, joust, seats)
    outcome = _rewrite(entry, riding, slip, f"Entered late for round {round_.number}")
    entry.tell(f"Entered late for round {round_.number}: {outcome}", _stakes(riding, slip))


@action("correction")
def correct(entry: Entry, bout: Bout, slip: Slip, reason: str) -> None:
    riding = _finished(entry, bout)
    outcome = _rewrite(entry, riding, slip, "Corrected")
    entry.tell(f"Bout {bout.pk} was corrected ({reason}): {outcome}", _stakes(riding, slip))


@action("correction")
def void(entry: Entry, bout: Bout, reason: str) -> None:
    riding = _finished(entry, bout)
    if riding.bout.state is State.VOID:
        raise Refusal("That bout is already void.")
    _pay(entry, riding.bout.result, {}, f"Void: {riding}")
    bouts.add_result(entry, riding, State.VOID, None, {})
    entry.tell(f"Bout {bout.pk}, {riding}, was made void: {reason}")


def _finished(entry: Entry, bout: Bout) -> Riding:
    riding = bouts.reread(entry, bout)
    if riding.bout.state is State.OPEN:
        raise Refusal("That bout is still open. Finish it, or abandon it.", clause="W12")
    return riding


def _rewrite(entry: Entry, riding: Riding, slip: Slip, why: str) -> str:
    try:
        wager.challenge(slip.stakes[0])
    except Refusal as refusal:
        refusal.field = "challenge"
        raise
    wager.answer(*slip.stakes)
    earlier = riding.bout.result
    stakes = bouts.add_stakes(entry, riding, slip.stakes)
    payouts = bouts.payouts(riding.bout, stakes, slip.victor)
    bouts.add_result(entry, riding, slip.state, slip.victor, payouts)
    outcome = bouts.outcome(riding, slip.state, slip.victor)
    _pay(entry, earlier, payouts, f"{why}: {outcome.removesuffix('.')}")
    return outcome


def _pay(entry: Entry, earlier: Result | None, due: dict[int, Tokens], reason: str) -> None:
    """Move only the difference between what was paid and what is due."""
    for paid in earlier.payouts.all() if earlier else ():
        due[paid.purse_id] = due.get(paid.purse_id, Tokens()) - paid.tokens
    ledger.rebalance(entry, due, reason)


def _stakes(riding: Riding, slip: Slip) -> list[str]:
    return [f"{riding.riders[side]} staked {slip.stakes[side]}." for side in Side]
