from campaign.rules.kinds import Kind
from campaign.rules.refusal import Conflict, Refusal
from campaign.rules.wording import counted
from campaign.services.actions import Entry, action
from jousts.models import Bout, Filling, Pass, SealedClaim
from jousts.rules.bout import State
from jousts.rules.cups import Claim, Cups, Scoring, check_dice
from jousts.rules.sides import Pair, Side
from jousts.services import bouts
from jousts.services.bouts import LoadedBout
from jousts.services.cup_state import cups_of, sealed
from jousts.services.riders import player_id


def fill(entry: Entry, bout: Bout, dice: int) -> str:
    check_dice(dice, field="dice")
    entry.add(Filling, bout=bout, dice_0=dice, dice_1=dice)
    return f"Each cup gets {counted(dice, 'die', 'dice')}."


@action(Kind.PASS)
def seal(entry: Entry, bout: Bout, side: Side, number: int, claim: Claim) -> None:
    """A seal names its pass, not what was last seen, so two riders never refuse each other."""
    loaded, cups = _at_cups(entry, bout)
    rider = loaded.riders[side]
    if entry.by.player_id not in (None, player_id(rider)):
        raise Refusal("A rider seals only their own claim.", clause="K4")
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
def lift(entry: Entry, bout: Bout, showing: Pair[int], number: int | None = None) -> None:
    """Lift the cups: `showing` is how many of the claimed face each one holds."""
    loaded, cups = _at_pass(entry, bout, number)
    first, second = sealed(loaded.bout, cups.number)
    if first is None or second is None:
        raise Refusal("The cups are lifted when both claims are in.", clause="K4")
    claims = first, second
    winner = cups.judge(claims, showing, Scoring(loaded.bout.cup_rulings.scoring))
    entry.log(
        _finish_pass(entry, loaded, cups, winner, showing),
        (f"{loaded.riders[s]} claimed {claims[s]} and showed {showing[s]}." for s in Side),
    )


@action(Kind.PASS)
def award_pass(entry: Entry, bout: Bout, winner: Side | None, number: int | None = None) -> None:
    """Record only who won the pass, or a tie."""
    loaded, cups = _at_pass(entry, bout, number)
    entry.log(_finish_pass(entry, loaded, cups, winner, (None, None)))


@action(Kind.PASS)
def set_dice(entry: Entry, bout: Bout, dice: Pair[int]) -> None:
    loaded, cups = _at_cups(entry, bout)
    cups.refilled(dice)
    entry.add(Filling, bout=bout, dice_0=dice[0], dice_1=dice[1])
    first, second = loaded.riders
    entry.log(f"Control set the dice: {dice[0]} for {first}, {dice[1]} for {second}.")


def _at_cups(entry: Entry, bout: Bout) -> tuple[LoadedBout, Cups]:
    loaded = bouts.under_way(entry, bout)
    cups = cups_of(loaded.bout)
    if cups is None:
        raise Refusal("That bout is a tilt, and has no cups.")
    return loaded, cups


def _at_pass(entry: Entry, bout: Bout, number: int | None) -> tuple[LoadedBout, Cups]:
    """With no number, whichever pass is being ridden."""
    loaded, cups = _at_cups(entry, bout)
    if number not in (None, cups.number):
        raise Conflict(
            f"Not recorded: that was for pass {number}, and this is pass {cups.number}.",
            about=bout.subject,
        )
    return loaded, cups


def _finish_pass(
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
    sentence = f"Pass {cups.number} went to {loaded.riders[winner]}."
    if cups.after(winner).victor is None:
        return sentence
    return f"{sentence} {bouts.finish(entry, loaded, State.WON, winner)}"
