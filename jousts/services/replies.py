from collections.abc import Sequence

from campaign.models import Player
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.wording import listed
from campaign.services.actions import Entry, action
from campaign.services.cast import Seat
from jousts.models import Joust, Reply
from jousts.services import hosting
from jousts.services.proclamations import Terms


@action(Kind.REPLY)
def attend(entry: Entry, joust: Joust, players: Sequence[Player]) -> None:
    joust, seats = _reply(entry, joust, players, attending=True)
    terms = Terms.of(joust.notice)
    for seat in seats:
        if not terms.invites(seat):
            entry.add_objections(
                Objection(f"{seat} is not invited to {joust}.", clause="J5", about=seat.subject)
            )
    _say(entry, seats, f"{listed(seats)} will attend {joust}.")


@action(Kind.REPLY)
def decline(entry: Entry, joust: Joust, players: Sequence[Player]) -> None:
    """Turn down an invitation, or withdraw after accepting it."""
    joust, seats = _reply(entry, joust, players, attending=False)
    _say(entry, seats, f"{listed(seats)} will not attend {joust}.")


def _reply(
    entry: Entry, joust: Joust, players: Sequence[Player], *, attending: bool
) -> tuple[Joust, list[Seat]]:
    joust = hosting.of_this_round(entry, joust)
    if not (entry.by.is_control or entry.today.keeps_secrets):
        raise Refusal("Replies by phone closed at High Noon. See Control.", clause="J5")
    if entry.today.time_of_day is TimeOfDay.GLOAMING:
        raise Refusal("Replies closed when High Noon ended.", clause="J5")
    if not players:
        raise Refusal("Say who is replying.")
    seats = entry.seats(players)
    hosts, answers = joust.host_ids, joust.answers
    for seat in seats:
        if seat.pk in hosts:
            raise Refusal(f"{seat} is a host. Control can amend the joust.", clause="J4")
    changing = [seat for seat in seats if answers.get(seat.pk) is not attending]
    if not changing:
        raise Refusal(f"That reply is already recorded for {listed(seats)}.")
    with hosting.seating(entry, joust):
        for seat in changing:
            entry.add(Reply, joust=joust, player_id=seat.pk, attending=attending)
    entry.changes(*changing)
    return joust, changing


def _say(entry: Entry, seats: Sequence[Seat], sentence: str) -> None:
    # A line about several players would tell each of them the others' replies.
    witnesses = [seats[0].pk] if len(seats) == 1 else []
    entry.log_secret_until_noon(sentence, to=witnesses, cover="A reply was recorded.")
