"""What players send to Control, and what Control does with it.

The history never has a note's words, since organisers read it and a note is for Control alone (C6).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.models import Dispatch, DispatchResponse, NoteOutcome, Player
from campaign.rules.dispatches import MAX_A_ROUND, Response, Sort
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services.actions import Entry, action


@dataclass(frozen=True)
class Proposal:
    """The dispatch that an order or a joust is made from."""

    dispatch: Dispatch
    # Control has opened it in their own form, and these sentences tell its sender what differs.
    is_edited: bool = False
    changes: Sequence[str] = ()


@action(Kind.DISPATCH)
def send(entry: Entry, sender: Player, sort: Sort, content: Mapping[str, Any]) -> None:
    round_, seat = entry.today.playing().round, entry.seat(sender)
    if sort is Sort.ORDER and not entry.today.keeps_secrets:
        raise Refusal("Battle orders by phone closed at High Noon. See Control.", clause="B1")
    sent = Dispatch.objects.filter(round=round_, sender=sender, sort=sort)
    if not entry.by.is_control and sent.count() >= MAX_A_ROUND:
        sentence = (
            f"That is {MAX_A_ROUND} {sort.label}s this round, which is the most. See Control."
        )
        raise Refusal(sentence, clause="C6")
    if any(earlier.content == content for earlier in sent.unsettled()):
        raise Refusal(f"Control already has that {sort.label}.")
    dispatch = entry.add(Dispatch, round=round_, sender=sender, sort=sort, content=content)
    entry.is_about(dispatch)
    entry.names(seat.pk)
    entry.log_private(
        f"{seat} {'handed' if entry.by.is_control else 'sent'} Control a {sort.label}.",
        to=[seat.pk],
        cover=f"A {sort.label} came to the inbox.",
    )


@action(Kind.DISPATCH)
def respond(entry: Entry, dispatch: Dispatch, words: str) -> None:
    """Answer a note, or return an order or a joust. Either may have no words."""
    response = Response.ANSWERED if dispatch.sort == Sort.NOTE else Response.RETURNED
    settle(entry, dispatch, response, words=words)
    _tell_sender(entry, dispatch, response)


@action(Kind.DISPATCH)
def keep(entry: Entry, dispatch: Dispatch, round_number: int, words: str = "") -> None:
    if dispatch.sort != Sort.NOTE:
        raise Refusal("Only a note can be kept for later.", clause="C6")
    if round_number <= entry.today.number:
        raise Refusal(f"Name a round after round {entry.today.number}.", field="round")
    latest = DispatchResponse.objects.filter(dispatch=dispatch).last()
    if latest and latest.kept_for == round_number and words in ("", latest.words):
        raise Refusal(f"That note is already kept for round {round_number}.")
    settle(entry, dispatch, Response.KEPT, words=words, kept_for=round_number)
    _tell_sender(entry, dispatch, Response.KEPT)


@action(Kind.DISPATCH)
def record_outcome(entry: Entry, dispatch: Dispatch, words: str) -> None:
    """At any time, whether or not the note has been answered. With no words, it is cleared."""
    if dispatch.sort != Sort.NOTE:
        raise Refusal("Only a note has an outcome to record.", clause="C6")
    entry.refuse_if_stale(dispatch)
    if words == Dispatch.objects.get(pk=dispatch.pk).outcome:
        raise Refusal("That is already recorded." if words else "Say what came of it.")
    entry.add(NoteOutcome, dispatch=dispatch, words=words)
    entry.is_about(dispatch)
    entry.log_private(
        f"Control recorded what came of the note from {entry.cast.seats[dispatch.sender_id]}.",
        cover="What came of a note was recorded.",
    )


def take_up(entry: Entry, proposal: Proposal | None, sort: Sort) -> None:
    """For the action that makes an order or a joust of it. Undoing that puts it back."""
    if proposal is None:
        return
    dispatch = proposal.dispatch
    if dispatch.sort != sort:
        raise Refusal(f"That is a {dispatch.label}, and no {sort.label}.")
    if sort is Sort.ORDER and dispatch.round != entry.today.round:
        raise Refusal(f"That order was for round {dispatch.round.number}.", clause="B1")
    response = Response.EDITED if proposal.changes else Response.ACCEPTED
    settle(entry, dispatch, response, words=" ".join(proposal.changes))


def settle(
    entry: Entry,
    dispatch: Dispatch,
    response: Response,
    words: str = "",
    kept_for: int | None = None,
) -> None:
    if not Dispatch.objects.unsettled().filter(pk=dispatch.pk).exists():
        raise Refusal(f"That {dispatch.label} has already been dealt with.")
    entry.add(
        DispatchResponse, dispatch=dispatch, response=response, words=words, kept_for=kept_for
    )
    entry.changes(dispatch)


def _tell_sender(entry: Entry, dispatch: Dispatch, response: Response) -> None:
    seat = entry.cast.seats[dispatch.sender_id]
    entry.is_about(dispatch)
    entry.names(seat.pk)
    entry.log_private(
        f"Control {response} the {dispatch.label} from {seat}.",
        to=[seat.pk],
        cover=f"A {dispatch.label} in the inbox was {response}.",
    )
