from collections.abc import Sequence

from campaign.models import Action, Player, Region
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.wording import listed
from campaign.services import papers
from campaign.services.actions import Actor, Entry, action, several_actions
from campaign.services.cast import Seat
from campaign.services.today import Today
from jousts.models import Joust, Reply
from jousts.services import hosting
from jousts.services.proclamations import Terms
from jousts.services.round_jousts import RoundJousts


@action(Kind.REPLY)
def attend(entry: Entry, joust: Joust, players: Sequence[Player]) -> None:
    joust, seats = _reply(entry, joust, players, attending=True)
    for seat in seats:
        if not (joust.notice.everyone or Terms.of(joust.notice).invites(seat)):
            entry.add_objections(
                Objection(f"{seat} is not invited to {joust}.", clause="J5", about=seat.subject)
            )
    _say(entry, seats, f"{listed(seats)} will attend {joust}.")


@action(Kind.REPLY)
def decline(entry: Entry, joust: Joust, players: Sequence[Player]) -> None:
    """Turn down an invitation, or withdraw after accepting it."""
    joust, seats = _reply(entry, joust, players, attending=False)
    _say(entry, seats, f"{listed(seats)} will not attend {joust}.")


@several_actions
def travel_and_attend(by: Actor, unkeyed: Actor, player: Player, venue: Region) -> Action:
    """Papers for a venue, which stand if the player later withdraws from its joust (P3)."""
    jousts = RoundJousts(Today.of(by.campaign).round).jousts
    joust = next((joust for joust in jousts if joust.notice.venue == venue), None)
    if joust is None:
        raise Refusal(f"There is no joust at {venue} this round.", clause="P3")
    if player.pk in joust.jouster_ids:
        return papers.travel(by, player, venue)
    papers.travel(unkeyed, player, venue)
    return attend(by, joust, [player])


def _reply(
    entry: Entry, joust: Joust, players: Sequence[Player], *, attending: bool
) -> tuple[Joust, list[Seat]]:
    round_jousts = RoundJousts(entry.today.round)
    joust = hosting.of_this_round(entry, joust, round_jousts.jousts)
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
    with hosting.replying(entry, joust, round_jousts):
        for seat in changing:
            entry.add(Reply, joust=joust, player_id=seat.pk, attending=attending)
    entry.changes(*changing)
    return joust, changing


def _say(entry: Entry, seats: Sequence[Seat], sentence: str) -> None:
    # A line about several players would tell each of them the others' replies.
    witnesses = [seats[0].pk] if len(seats) == 1 else []
    entry.log_secret_until_noon(sentence, to=witnesses, cover="A reply was recorded.")
