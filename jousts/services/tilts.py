"""Riding a bout as a tilt: who goes first, the manoeuvres, and every roll."""

from random import Random

from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted, listed
from campaign.services.actions import Entry, action
from jousts.models import Bout, Npc, Precedence, TiltEntry, TiltSheet
from jousts.models.sheets import figures
from jousts.rules.bout import Outcome
from jousts.rules.sides import Pair, Side
from jousts.rules.tilt import transcript
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.typed import read_roll
from jousts.services import bouts, dice, riders, sheets
from jousts.services.bouts import LoadedBout
from jousts.services.riders import Jouster
from jousts.services.tilt_state import sealed_manoeuvre, tilt_of

SERVER_ROLLED = "Rolled by the server."


def copy_sheets(entry: Entry, loaded: LoadedBout) -> None:
    """At the challenge, so that the riders ride on the odds that they wagered on."""
    found = [sheets.of(rider) for rider in loaded.riders]
    if lacking := [rider for rider, sheet in zip(loaded.riders, found, strict=True) if not sheet]:
        raise Refusal(
            f"A tilt needs a sheet for {listed(lacking)}. Fill that in from the Desk, under "
            "Riders' sheets, and then open the bout again.",
            clause="T1",
        )
    for side, sheet in zip(Side, filter(None, found), strict=True):
        entry.add(TiltSheet, bout=loaded.bout, side=side, **figures(sheet))


def begin(entry: Entry, loaded: LoadedBout) -> str:
    first = _npc_facing_a_player(loaded.riders) or Side.CHALLENGER
    entry.add(Precedence, bout=loaded.bout, side=first)
    passes = counted(loaded.bout.tilt_rulings.passes, "pass", "passes")
    return f"They tilt for {passes}, and {loaded.riders[first]} goes first."


def order_is_open(tilt: Tilt, mounted: Pair[Jouster]) -> bool:
    """Whether the riders can still agree that the other goes first."""
    return _npc_facing_a_player(mounted) is None and not _has_rolls(tilt)


@action(Kind.PASS)
def put_first(entry: Entry, bout: Bout, side: Side) -> None:
    loaded, tilt = _at_the_tilt(entry, bout)
    if _npc_facing_a_player(loaded.riders) is side.other:
        raise Refusal("An NPC goes before a player.", clause="T4")
    if _has_rolls(tilt):
        raise Refusal("Dice have been rolled, so the order stays. It changes no result.")
    entry.add(Precedence, bout=bout, side=side)
    entry.log(f"The riders agreed that {loaded.riders[side]} goes first.")


@action(Kind.PASS)
def seal(entry: Entry, bout: Bout, side: Side, number: int, manoeuvre: Manoeuvre) -> None:
    """The second seal of a pass reveals both."""
    loaded, tilt = _at_the_tilt(entry, bout)
    rider, sealed = loaded.riders[side], sealed_manoeuvre(loaded.bout)
    riders.require_own(entry, rider, "A rider seals only their own manoeuvre.", "T4")
    if number != tilt.current.number:
        raise Refusal(
            f"That manoeuvre was for pass {number}, and this is pass {tilt.current.number}."
        )
    if tilt.current.is_revealed or (sealed and sealed.side is side):
        raise Refusal(f"{rider} has already sealed a manoeuvre. Control can undo it.", clause="T4")
    chosen = TiltStep(side, StepKind.MANOEUVRE, manoeuvre)
    entry.add(TiltEntry, bout=bout, number=number, **chosen.row)
    if sealed:
        [revealed] = transcript.since(tilt, tilt.replay([sealed, chosen]))
        entry.log(f"Pass {number}, manoeuvres. {revealed}")
    else:
        entry.log_private(
            f"Pass {number}: {rider} chose {manoeuvre.label}.",
            to=filter(None, [riders.player_id(rider)]),
            cover=f"Pass {number}: {rider} sealed a manoeuvre.",
        )


@action(Kind.PASS)
def enter_roll(entry: Entry, bout: Bout, typed: str, *, step: int) -> None:
    """The roll that is due, as its faces or the sum of the kept dice."""
    loaded, tilt = _at_a_roll(entry, bout, step)
    [due] = tilt.due
    assert due.test
    rolled = TiltStep(due.side, due.step, roll=read_roll(typed, due.test))
    _record(entry, loaded, tilt, tilt.enter(rolled))


@action(Kind.PASS)
def decline_breath(entry: Entry, bout: Bout, *, step: int) -> None:
    loaded, tilt = _at_a_roll(entry, bout, step)
    [due] = tilt.due
    _record(entry, loaded, tilt, tilt.enter(TiltStep(due.side, due.step)))


@action(Kind.PASS)
def roll(
    entry: Entry,
    bout: Bout,
    *,
    step: int,
    whole_pass: bool = False,
    chance: Random = dice.SYSTEM,
) -> None:
    """The server makes the roll that is due, or all that are left in this pass."""
    loaded, tilt = _at_a_roll(entry, bout, step)
    if whole_pass and not entry.by.is_control:
        raise Refusal("A rider makes only their own rolls.", clause="W14")
    if whole_pass:
        after = dice.roll_out_pass(tilt, chance)
    else:
        after = tilt.enter(dice.roll_for(tilt.due[0], chance))
    _record(entry, loaded, tilt, after, SERVER_ROLLED)


@action(Kind.PASS)
def ride_on(entry: Entry, bout: Bout, *, chance: Random = dice.SYSTEM) -> None:
    """The rest of a tilt between NPCs."""
    entry.log(*roll_to_the_end(entry, bouts.ready_for_a_pass(entry, bout), chance))


def roll_to_the_end(entry: Entry, loaded: LoadedBout, chance: Random) -> tuple[str, list[str]]:
    """With no further manoeuvres. Returns the sentence that ends it, and its details."""
    tilt = tilt_of(loaded.bout, riders.names(loaded.riders))
    if tilt is None or loaded.bout.player_ids:
        raise Refusal("Only a tilt between two NPCs is ridden in one tap.", clause="T4")
    if sealed := sealed_manoeuvre(loaded.bout):
        tilt = tilt.enter(sealed)
    while not tilt.verdict:
        due = tilt.due[0]
        no_manoeuvre = TiltStep(due.side, StepKind.MANOEUVRE, Manoeuvre.NONE)
        taken = dice.roll_for(due, chance) if due.test else no_manoeuvre
        entry.add(TiltEntry, bout=loaded.bout, number=tilt.current.number, **taken.row)
        tilt = tilt.enter(taken)
    victor = tilt.verdict.victor
    passes = counted(len(tilt.passes), "pass", "passes")
    ending = bouts.finish(entry, loaded, Outcome(victor).state, victor)
    return ending, [f"It took {passes}. {SERVER_ROLLED}"]


def _npc_facing_a_player(mounted: Pair[Jouster]) -> Side | None:
    npcs = [side for side in Side if isinstance(mounted[side], Npc)]
    return npcs[0] if len(npcs) == 1 else None


def _has_rolls(tilt: Tilt) -> bool:
    return any(taken.roll for taken in tilt.entries)


def _at_the_tilt(entry: Entry, bout: Bout) -> tuple[LoadedBout, Tilt]:
    loaded = bouts.ready_for_a_pass(entry, bout)
    tilt = tilt_of(loaded.bout, riders.names(loaded.riders))
    if tilt is None:
        raise Refusal("That bout is ridden with cups, and is not a tilt.")
    return loaded, tilt


def _at_a_roll(entry: Entry, bout: Bout, step: int) -> tuple[LoadedBout, Tilt]:
    """`step` is how many steps the sender had seen, so that a roll cannot land on the next one."""
    loaded, tilt = _at_the_tilt(entry, bout)
    if step != len(tilt.entries):
        raise Refusal("Not recorded: that roll is no longer the one that is due.")
    if not tilt.current.is_revealed:
        raise Refusal("Both manoeuvres are sealed before any roll.", clause="T4")
    if not entry.by.is_control:
        bouts.require_handed_over(loaded)
        rider = loaded.riders[tilt.due[0].side]
        riders.require_own(entry, rider, f"It is for {rider} to roll.", "W14")
    return loaded, tilt


def _record(entry: Entry, loaded: LoadedBout, before: Tilt, after: Tilt, *notes: str) -> None:
    """Store and tell the new rolls. A verdict settles the bout, unless riders keep score."""
    number, rolls = before.current.number, after.entries[len(before.entries) :]
    for taken in rolls:
        entry.add(TiltEntry, bout=loaded.bout, number=number, **taken.row)
    details = transcript.since(before, after)
    told = [f"Pass {number}, {details.pop(0)}" if len(rolls) == 1 else f"Pass {number} was ridden."]
    if after.verdict and not loaded.bout.riders_keep_score:
        victor = after.verdict.victor
        told.append(bouts.finish(entry, loaded, Outcome(victor).state, victor))
    entry.log(" ".join(told), [*details, *notes])
