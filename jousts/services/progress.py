"""A knock-out moving on: its pairs join the queue, and its champion is proclaimed (D2, D3).

It is all part of the action that gave the result, so undoing that takes it back.
"""

from campaign.rules.tokens import Tokens
from campaign.services import ledger
from campaign.services.actions import Entry
from campaign.services.cast import Seat
from jousts.models import Bid, Bout, Challenge, ChallengeEnding, Contender, Match, QueuePlace
from jousts.rules.backing import Backing
from jousts.rules.bracket import FINAL, feeders, match_name, path_from
from jousts.rules.queue import Fate
from jousts.rules.sides import Pair, Side
from jousts.services.knockout_state import Draw, draw_at
from jousts.services.riders import Jouster, npc, player_id


def after_result(entry: Entry, bout: Bout) -> dict[int, Tokens]:
    """Returns any prize that it paid, by purse, for a correction to take back."""
    match = Match.objects.filter(challenges__endings__bout=bout).select_related("knockout").first()
    if match is None:
        return {}
    draw = after_match(entry, match)
    is_decider = match.number == FINAL and draw.bout_id(FINAL) == bout.pk
    return crown(entry, draw) if is_decider else {}


def after_match(entry: Entry, match: Match) -> Draw:
    draw = draw_at(match.knockout.joust_id, entry.cast)
    assert draw is not None
    entry.changes(match)
    _tell_what_stands(entry, draw, match.number)
    if entry.today.in_play and match.action.round_number == entry.today.number:
        seat_pairs(entry, draw)
    return draw


def seat_pairs(entry: Entry, draw: Draw) -> None:
    """Bring the queue into line with the bracket."""
    ready = draw.bracket.ready()
    for number, challenge in draw.queued.items():
        if challenge.rider_subjects == ready.get(number):
            del ready[number]
        else:
            entry.add(ChallengeEnding, challenge=challenge, fate=Fate.RESEATED)
            entry.changes(challenge, draw.matches[number])
    for number, subjects in ready.items():
        _queue(entry, draw, number, draw.pair(subjects))


def crown(entry: Entry, draw: Draw) -> dict[int, Tokens]:
    champion = draw.champion
    if champion is None:
        return {}
    paid = prize_to(entry, draw, champion)
    ledger.rebalance(entry, paid, "The champion’s prize")
    takes = f", and takes {paid[champion.purse_id]}" if paid else ""
    entry.add_sentence(f"{champion} is the champion{takes}.")
    return paid


def prize_to(entry: Entry, draw: Draw, champion: Jouster) -> dict[int, Tokens]:
    """An NPC's would go from the bank to the bank."""
    prize = Tokens(draw.knockout.prize)
    if not (prize and isinstance(champion, Seat)):
        return {}
    return {champion.purse_id: prize, ledger.bank(entry.campaign): -prize}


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
