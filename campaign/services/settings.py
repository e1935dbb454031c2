"""A campaign's settings and rulings, which are edited in place."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db import models
from django.db.models import Sum
from django.utils.text import capfirst

from campaign.models import Campaign, LedgerLine
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import counted, listed
from campaign.services import setup, standings
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast, Seat

# The token that each setting gives.
OPENING = {"opening_renown": "renown", "opening_infamy": "infamy"}


@action(Kind.SETUP, undoable=False)
def configure(
    entry: Entry, row: models.Model, values: Mapping[str, Any], *, for_everyone: bool = False
) -> None:
    """`for_everyone` brings those already seated to the opening tokens, as set-up that lasts.

    If just one token has changed, the other stays: a roster may have given each player their own.
    """
    if values.get("planned_rounds", entry.today.number) < entry.today.number:
        raise Refusal(f"This is already round {entry.today.number}.", field="planned_rounds")
    row.refresh_from_db()
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    setup.save(row, changed)
    said = [_in_words(row, name) for name in changed]
    if for_everyone:
        tokens = [token for name, token in OPENING.items() if name in changed]
        said += _open_afresh(entry, tokens or OPENING.values())
    entry.log_private(" ".join(["Settings saved.", *(said or ["Nothing changed."])]))


def opening_tokens(campaign: Campaign) -> Tokens:
    return Tokens(campaign.opening_renown, campaign.opening_infamy)


def shortfalls(cast: Cast) -> dict[Seat, Tokens]:
    """For each who opened with other tokens than a new player would, the difference."""
    lines = LedgerLine.objects.filter(action__campaign=cast.campaign, action__kind=Kind.SETUP)
    given, taken = (
        {
            purse: Tokens(renown, infamy)
            for purse, renown, infamy in lines.order_by()
            .values_list(end)
            .annotate(Sum("renown"), Sum("infamy"))
        }
        for end in ("target", "source")
    )
    due = {
        seat: opening_tokens(cast.campaign)
        - given.get(seat.purse_id, Tokens())
        + taken.get(seat.purse_id, Tokens())
        for seat in cast.seats.values()
    }
    return {seat: tokens for seat, tokens in due.items() if tokens}


def _open_afresh(entry: Entry, tokens: Collection[str]) -> list[str]:
    """Whatever they have been awarded or given since stays on top."""
    entry.campaign.refresh_from_db()
    due = {
        seat: change
        for seat, short in shortfalls(entry.cast).items()
        if (change := Tokens(**{token: getattr(short, token) for token in tokens}))
    }
    if not due:
        return []
    if entry.today.phase:
        raise Refusal(
            "Not saved: the first Dawn has come, so opening tokens now go only to new players. "
            "Reload the page."
        )
    purses = standings.holdings(entry.campaign)
    for seat, change in due.items():
        if not purses[seat.purse_id].to_hand.covers(change.losses):
            sentence = f"{seat} no longer has {change.losses} to give back. Mend that in People."
            raise Refusal(sentence, clause="L5", field="for_everyone")
    setup.fill_purses(entry, {seat.purse_id: change for seat, change in due.items()})
    moved = listed(token for token in tokens if any(getattr(one, token) for one in due.values()))
    return [f"Changed to match: the opening {moved} of {counted(len(due), 'player')}."]


def _in_words(row: models.Model, name: str) -> str:
    field, value = row._meta.get_field(name), getattr(row, name)
    assert isinstance(field, models.Field)
    words = {True: "yes", False: "no"} if isinstance(value, bool) else dict(field.flatchoices)
    return f"{capfirst(field.verbose_name)}: {words.get(value, value)}."
