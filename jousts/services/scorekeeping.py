"""Riders keep the score, and Control keeps the last word (W14)."""

from dataclasses import replace

from campaign.models import Action
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.rules.wording import listed
from campaign.services import history
from campaign.services.actions import Actor, Entry, action, several_actions
from campaign.services.cast import Seat
from campaign.services.presence import phones
from jousts.models import Appeal, AppealAnswer, Bout, Handover, Pass, SealedClaim, TiltEntry
from jousts.rules.bout import Format, Outcome
from jousts.rules.sides import Side
from jousts.services import bouts, summaries
from jousts.services.bouts import LoadedBout
from jousts.services.riders import require_own

ANSWERED = "That appeal has already been answered, or undone."


@action(Kind.BOUT)
def hand_over(entry: Entry, bout: Bout, *, to_riders: bool) -> None:
    loaded = bouts.under_way(entry, bout)
    if loaded.bout.riders_keep_score is to_riders:
        raise Refusal(f"{'The riders are' if to_riders else 'Control is'} already keeping score.")
    entry.log(add_handover(entry, loaded, to_riders=to_riders))


def add_handover(entry: Entry, loaded: LoadedBout, *, to_riders: bool) -> str:
    entry.add(Handover, bout=loaded.bout, to_riders=to_riders)
    if to_riders:
        _ask_if_they_have_no_phone(entry, loaded)
        return f"{listed(loaded.riders)} keep the score."
    return f"Control took back the scoring from {listed(loaded.riders)}."


@action(Kind.BOUT)
def confirm(entry: Entry, bout: Bout, victor: Side | None) -> None:
    """`victor` is who the screen showed, since the last pass may have been ridden again."""
    loaded, outcome = bouts.undisputed(entry, bout), Outcome(victor)
    if summaries.unconfirmed(loaded.bout) != outcome:
        raise Refusal("Not confirmed: that is no longer how the bout stands.", clause="W14")
    ending = bouts.finish(entry, loaded, outcome.state, victor)
    entry.log(f"{entry.by.name} confirmed the result. {ending}")


@action(Kind.BOUT)
def dispute(entry: Entry, bout: Bout, side: Side, number: int) -> None:
    loaded = bouts.undisputed(entry, bout)
    _require_appellant(entry, loaded, side)
    if not number or number != summaries.passes_ridden(loaded.bout):
        raise Refusal("Only the last pass can be disputed. Call Control instead.", clause="W14")
    if any(appeal.number == number for appeal in loaded.bout.appeals.all()):
        raise Refusal(f"Control has let pass {number} stand.", clause="W14")
    entry.add(Appeal, bout=bout, side=side, number=number)
    entry.log(f"{loaded.riders[side]} disputed pass {number}.")


@action(Kind.BOUT)
def call_control(entry: Entry, bout: Bout, side: Side) -> None:
    loaded = bouts.under_way(entry, bout)
    _require_appellant(entry, loaded, side)
    if summaries.open_appeals(loaded.bout):
        raise Refusal("Control has already been called to this bout.")
    entry.add(Appeal, bout=bout, side=side)
    entry.log(f"{loaded.riders[side]} called Control.")


@action(Kind.BOUT)
def answer(entry: Entry, appeal: Appeal) -> None:
    """Let a disputed pass stand, or say that a call has been seen to."""
    loaded = bouts.under_way(entry, appeal.bout)
    if appeal not in summaries.open_appeals(loaded.bout):
        raise Refusal(ANSWERED)
    entry.add(AppealAnswer, appeal=appeal)
    if appeal.number:
        entry.log(f"Control let pass {appeal.number} stand.")
    else:
        entry.log(f"Control answered the call from {loaded.riders[appeal.side]}.")


@several_actions
def uphold(by: Actor, unkeyed: Actor, appeal: Appeal) -> Action:
    """Undo a disputed pass from its first seal, with all that followed, to be ridden again."""
    found = Bout.objects.filter(pk=appeal.bout_id).whole()
    if not found or not appeal.number or summaries.dispute(found[0]) != appeal:
        raise Refusal(ANSWERED)
    [bout] = found
    first, *later = _actions_since_pass(bout, appeal.number)
    for mistake in reversed(later):
        history.undo(unkeyed, mistake)
    undone = history.undo(by, first)
    # A change of scorer among them was no part of the pass.
    if Bout.objects.get(pk=bout.pk).riders_keep_score is not bout.riders_keep_score:
        hand_over(replace(unkeyed, is_sure=True), bout, to_riders=bout.riders_keep_score)
    return undone


def _ask_if_they_have_no_phone(entry: Entry, loaded: LoadedBout) -> None:
    connected = phones.connected()
    without = [one for one in loaded.riders if isinstance(one, Seat) and one.pk not in connected]
    if without:
        sentence = (
            f"{listed(without)} {'has' if len(without) == 1 else 'have'} no phone connected. "
            "The bout will wait until they connect, or you enter their part."
        )
        entry.ask(Question(sentence, go_ahead="Let the riders score all the same"))


def _actions_since_pass(bout: Bout, number: int) -> list[Action]:
    steps: list[SealedClaim | Pass | TiltEntry]
    match Format(bout.format):
        case Format.CUPS:
            steps = [*bout.claims.all(), *bout.passes.all()]
        case Format.TILT:
            steps = [*bout.tilt_entries.all()]
    began = min(step.action_id for step in steps if step.number == number)
    since = Action.objects.filter(about=bout.subject, pk__gte=began, undoable=True)
    return list(since.standing())


def _require_appellant(entry: Entry, loaded: LoadedBout, side: Side) -> None:
    require_own(entry, loaded.riders[side], "A rider appeals only for themself.", "W14")
    bouts.require_handed_over(loaded)
