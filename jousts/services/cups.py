from campaign.models import Action
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Conflict, Refusal
from campaign.rules.wording import counted, listed
from campaign.services.actions import Entry, action
from jousts.models import Bout, Filling, Pass, SealedClaim, SealedCount
from jousts.rules.bout import Outcome, State
from jousts.rules.cups import Claim, Cups, check_dice
from jousts.rules.sides import Pair, Side
from jousts.services import bouts
from jousts.services.bouts import LoadedBout
from jousts.services.cup_state import counted_by_riders, cups_of, sealed
from jousts.services.riders import player_id, require_own


def fill(entry: Entry, bout: Bout, dice: int) -> str:
    check_dice(dice, field="dice")
    entry.add(Filling, bout=bout, dice_0=dice, dice_1=dice)
    return f"Each cup gets {counted(dice, 'die', 'dice')}."


@action(Kind.PASS)
def seal(entry: Entry, bout: Bout, side: Side, number: int, claim: Claim) -> None:
    loaded = bouts.ready_for_a_pass(entry, bout)
    cups, rider = _cups(loaded), loaded.riders[side]
    require_own(entry, rider, "A rider seals only their own claim.", "K4")
    if number != cups.number:
        raise Refusal(f"That claim was for pass {number}, and this is pass {cups.number}.")
    if sealed(loaded.bout, number)[side]:
        raise Refusal(f"{rider} has already sealed a claim. Control can undo it.", clause="K4")
    cups.check_claim(side, claim)
    entry.add(SealedClaim, bout=bout, side=side, number=number, count=claim.count, face=claim.face)
    entry.log_private(
        f"Pass {number}: {rider} claimed {claim}.",
        to=filter(None, [player_id(rider)]),
        cover=f"Pass {number}: {rider} sealed a claim.",
    )


@action(Kind.PASS)
def lift(entry: Entry, bout: Bout, showing: Pair[int], number: int) -> None:
    """Lift the cups: `showing` is how many of the claimed face each one holds."""
    loaded, cups = _at_pass(entry, bout, number)
    winner, details = _judge(loaded, cups, showing)
    entry.log(_finish_pass(entry, loaded, cups, winner, showing), details)


@action(Kind.PASS)
def say_count(entry: Entry, bout: Bout, side: Side, number: int, showing: int) -> None:
    """One rider's half of lifting the cups. The second half judges the pass, and ends no bout."""
    loaded, cups = _at_pass(entry, bout, number)
    rider, said = loaded.riders[side], counted_by_riders(loaded.bout, number)
    require_own(entry, rider, "A rider counts only their own cup.", "W14")
    bouts.require_handed_over(loaded)
    _claims(loaded, cups)
    if said[side] is not None:
        raise Refusal(f"{rider} has already counted their cup. Control can undo it.", clause="W14")
    cups.check_showing(side, showing, field="showing")
    entry.add(SealedCount, bout=bout, side=side, number=number, showing=showing)
    if (other := said[side.other]) is None:
        entry.log_private(
            f"Pass {number}: {rider} counted {showing} showing.",
            to=filter(None, [player_id(rider)]),
            cover=f"Pass {number}: {rider} counted their cup.",
        )
        return
    both = (showing, other) if side is Side.CHALLENGER else (other, showing)
    winner, details = _judge(loaded, cups, both)
    entered_by = f"Entered by {listed(_entered_by(entry, loaded.bout, number))}."
    entry.log(_add_pass(entry, loaded, cups, winner, both), [*details, entered_by])


@action(Kind.PASS)
def award_pass(entry: Entry, bout: Bout, winner: Side | None, number: int) -> None:
    """Record only who won the pass, or a tie."""
    loaded, cups = _at_pass(entry, bout, number)
    entry.log(_finish_pass(entry, loaded, cups, winner, (None, None)))


@action(Kind.PASS)
def set_dice(entry: Entry, bout: Bout, dice: Pair[int]) -> None:
    loaded = bouts.under_way(entry, bout)
    _cups(loaded).refilled(dice)
    entry.add(Filling, bout=bout, dice_0=dice[0], dice_1=dice[1])
    first, second = loaded.riders
    entry.log(f"Control set the dice: {dice[0]} for {first}, {dice[1]} for {second}.")


@action(Kind.BOUT)
def call_on_the_dice(entry: Entry, bout: Bout, leader: Side | None) -> None:
    """`leader` is who the screen showed ahead, since a pass may have been ridden meanwhile."""
    loaded = bouts.undisputed(entry, bout)
    cups = _cups(loaded)
    left = listed(f"{cups.dice[side]} left for {loaded.riders[side]}" for side in Side)
    if leader is not cups.leader:
        raise Refusal(f"Not called: the dice have just changed, to {left}.", clause="K8")
    ending = bouts.finish(entry, loaded, Outcome(leader).state, leader)
    entry.log(f"Called on the dice, with {left}. {ending}")


def _cups(loaded: LoadedBout) -> Cups:
    cups = cups_of(loaded.bout)
    if cups is None:
        raise Refusal("That bout is a tilt, and has no cups.")
    return cups


def _at_pass(entry: Entry, bout: Bout, number: int) -> tuple[LoadedBout, Cups]:
    loaded = bouts.ready_for_a_pass(entry, bout)
    cups = _cups(loaded)
    if number != cups.number:
        raise Conflict(
            f"Not recorded: that was for pass {number}, and this is pass {cups.number}.",
            about=bout.subject,
        )
    return loaded, cups


def _claims(loaded: LoadedBout, cups: Cups) -> Pair[Claim]:
    first, second = sealed(loaded.bout, cups.number)
    if first is None or second is None:
        raise Refusal("The cups are lifted when both claims are in.", clause="K4")
    return first, second


def _judge(loaded: LoadedBout, cups: Cups, showing: Pair[int]) -> tuple[Side | None, list[str]]:
    """The winner, and a line on each rider's claim."""
    claims = _claims(loaded, cups)
    winner = cups.judge(claims, showing, loaded.bout.cup_rulings.rules.scoring)
    lines = [f"{loaded.riders[s]} claimed {claims[s]} and showed {showing[s]}." for s in Side]
    return winner, lines


def _entered_by(entry: Entry, bout: Bout, number: int) -> list[str]:
    rows: list[SealedClaim | SealedCount] = [*bout.claims.all(), *bout.counts.all()]
    ids = [entry.action.pk, *(row.action_id for row in rows if row.number == number)]
    names = Action.objects.filter(pk__in=ids).values_list("recorded_by", flat=True)
    return list(dict.fromkeys(names))


def _add_pass(
    entry: Entry, loaded: LoadedBout, cups: Cups, winner: Side | None, showing: Pair[int | None]
) -> str:
    entry.add(
        Pass,
        bout=loaded.bout,
        number=cups.number,
        first=cups.first,
        winner=winner,
        showing_0=showing[0],
        showing_1=showing[1],
    )
    if winner is None:
        return f"Pass {cups.number} was a tie."
    return f"Pass {cups.number} went to {loaded.riders[winner]}."


def _finish_pass(
    entry: Entry, loaded: LoadedBout, cups: Cups, winner: Side | None, showing: Pair[int | None]
) -> str:
    """A whole pass from Control, which settles the bout if it empties a cup."""
    sentence = _add_pass(entry, loaded, cups, winner, showing)
    if cups.after(winner).victor is None:
        return sentence
    return f"{sentence} {bouts.finish(entry, loaded, State.WON, winner)}"
