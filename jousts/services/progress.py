"""A knock-out moving on: its pairs join the queue, and its champion is proclaimed (D2, D3).

It is all part of the action that gave the result, so undoing that takes it back.
"""

from django.db.models import QuerySet

from campaign.models.prepared import Prepared
from campaign.rules import subjects
from campaign.rules.refusal import Refusal
from campaign.rules.results import VOID, Cause, Reckoning
from campaign.rules.tokens import Tokens
from campaign.services import ledger, settlements
from campaign.services.actions import Entry
from campaign.services.cast import Seat
from jousts.models import Bid, Bout, Challenge, ChallengeEnding, Contender, Match, QueuePlace
from jousts.rules.backing import Backing
from jousts.rules.bracket import FINAL, feeders, match_name, path_from
from jousts.rules.queue import Fate
from jousts.rules.sides import Pair, Side
from jousts.services.knockout_state import Draw, draw_at
from jousts.services.riders import Jouster, npc, player_id

PRIZE = "The champion’s prize"


def match_of(bout: Bout) -> Match | None:
    return _matches.first(bout.pk)


@Prepared
def _matches(bout_id: int) -> QuerySet[Match]:
    return Match.objects.filter(challenges__endings__bout=bout_id).select_related("knockout")


def draw_of(entry: Entry, match: Match) -> Draw:
    draw = draw_at(match.knockout.joust_id, entry.cast)
    assert draw is not None
    return draw


def after_match(entry: Entry, match: Match) -> None:
    """Pairs are seated even once the round is over, so that their results can be entered late."""
    draw = draw_of(entry, match)
    entry.changes(match)
    _tell_what_stands(entry, draw, match.number)
    seat_pairs(entry, draw)
    if match.number == FINAL or FINAL not in draw.bracket.meetings:
        _crown(entry, draw)


def require_waiting(entry: Entry, challenge: Challenge) -> Draw:
    """The pair must be one that a knock-out has seated, and that has not begun."""
    if challenge.match is None:
        raise Refusal("That pair is in no knock-out. It can be dropped instead.", clause="D2")
    draw = draw_at(challenge.joust_id, entry.cast)
    if draw is None or challenge not in draw.queued.values() or challenge.joust.is_cancelled:
        raise Refusal("That pair is no longer waiting to ride.", clause="D2")
    return draw


def count_as_its_match(entry: Entry, bout: Bout, waiting: Challenge) -> None:
    """For a bout from paper."""
    draw = require_waiting(entry, waiting)
    if (bout.rider_subjects, bout.round) != (waiting.rider_subjects, draw.round):
        raise Refusal("The draw says who rides that match, and in which round.", clause="D2")
    entry.add(ChallengeEnding, challenge=waiting, fate=Fate.OPENED, bout=bout)
    entry.changes(waiting)


def require_last_attempt(entry: Entry, played: Bout | Challenge) -> None:
    """A match that was drawn or void is ridden again (D2), and must not then be won twice."""
    match = match_of(played) if isinstance(played, Bout) else played.match
    if match is None:
        return
    attempt = draw_of(entry, match).attempts[match.number]
    assert attempt.ending is not None
    if played != (last := attempt.ending.bout or attempt):
        by = last if isinstance(last, Bout) else "a walkover"
        raise Refusal(
            f"This match was decided again, by {by}. Put that right instead.", clause="D2"
        )


def seat_pairs(entry: Entry, draw: Draw) -> None:
    """Bring the queue into line with the bracket."""
    ready = draw.bracket.ready()
    for number, challenge in draw.queued.items():
        if challenge.rider_subjects == ready.get(number):
            del ready[number]
        else:
            entry.add(ChallengeEnding, challenge=challenge, fate=Fate.RESEATED)
            entry.changes(challenge, draw.matches[number])
    for number, riders in ready.items():
        _queue(entry, draw, number, draw.pair(riders))


def _crown(entry: Entry, draw: Draw) -> None:
    """The prize follows the final, however often that is put right (D3)."""
    champion, prize = draw.champion, Tokens(draw.knockout.prize)
    # An NPC's would go from the bank to the bank.
    if prize and isinstance(champion, Seat):
        movements = ledger.against_the_bank(entry.campaign, {champion.purse_id: prize})
        due = Reckoning(PRIZE, movements=movements)
        entry.add_sentence(f"{champion} is the champion, and takes {prize}.")
    else:
        due = Reckoning(f"{PRIZE}, taken back", state=VOID)
        if champion:
            entry.add_sentence(f"{champion} is the champion.")
    subject = subjects.name(Cause.PRIZE, draw.knockout.joust_id)
    given = entry.campaign.settlements.standing().filter(about=subject).first()
    if due.payouts != (given.paid if given else {}):
        final = draw.deciding_result
        when = final.when if final else None
        settlements.settle(entry, Cause.PRIZE, due, of=subject, when=when, replaces=given)


def _queue(entry: Entry, draw: Draw, number: int, riders: Pair[Jouster]) -> None:
    match = draw.matches[number]
    challenge = entry.add(Challenge, joust_id=draw.knockout.joust_id, match=match)
    for side, rider in zip(Side, riders, strict=True):
        who = {"player_id": player_id(rider), "npc": npc(rider)}
        entry.add(Contender, challenge=challenge, side=side, backing=Backing.SELF, **who)
        entry.add(Bid, challenge=challenge, side=side, renown=draw.knockout.stake)
    entry.add(QueuePlace, challenge=challenge, rank=entry.action.revision)
    entry.changes(challenge, match)
    entry.reads(*(draw.matches[feeder] for feeder in feeders(number) if feeder in draw.matches))


def _tell_what_stands(entry: Entry, draw: Draw, number: int) -> None:
    """Of the first later match that has begun, if its riders should now have been others."""
    bracket = draw.bracket
    path = list(path_from(number))
    for position, later in enumerate(path):
        if meeting := bracket.meetings.get(later):
            # Undoing any of these would bring back a pair that this result has changed.
            entry.reads(*(draw.matches[match] for match in path[: position + 1]))
            if meeting.riders != bracket.due(later):
                first, second = draw.pair(meeting.riders)
                entry.tell_control(
                    f"{first} against {second}, in {match_name(later)}, has begun, so it stands. "
                    "To re-seat it, abandon or void its bout."
                )
            return
