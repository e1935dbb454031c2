"""What Control does with the queue (W13)."""

from random import Random

from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.actions import Entry, action
from jousts.models import Bout, Challenge, Joust, Offer, QueuePlace, WrittenTerms
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bracket import match_terms
from jousts.rules.queue import Fate
from jousts.rules.sides import Pair, Side, pair
from jousts.services import bouts, challenges, dice, scorekeeping, tilts, wagers
from jousts.services.bouts import LoadedBout
from jousts.services.queue_state import Matchup, RoundQueue
from jousts.services.riders import Entrant, mount, require_in_play


@action(Kind.QUEUE)
def add(entry: Entry, riders: Pair[Entrant], renown: int, backing: Backing = Backing.SELF) -> None:
    """Two who have agreed even stakes by word of mouth."""
    mounted = pair(lambda side: mount(entry, riders[side]))
    queue, stake = RoundQueue.of_rider(entry, mounted[0]), Tokens(renown)
    matchup = challenges.begin(entry, queue, mounted, backing)
    wager.challenge(stake)
    for side in Side:
        challenges.add_bid(entry, queue, matchup, side, stake)
    challenges.join_queue(entry, matchup)


@action(Kind.QUEUE)
def move(entry: Entry, challenge: Challenge, ahead_of: Challenge) -> None:
    """It names the pair to pass, so that two devices asking for it move it once."""
    queue = RoundQueue.of_everyone(entry)
    passed, moving = _waiting(entry, queue, ahead_of), _waiting(entry, queue, challenge)
    was = queue.at(challenge.joust_id)
    if passed not in was[: was.index(moving)]:
        raise Refusal(f"{moving} is not behind {passed}.", clause="W13")
    order = [matchup for matchup in was if matchup != moving]
    order.insert(order.index(passed), moving)
    # Pairs that one action queued share a rank, so all are numbered afresh.
    for rank, matchup in enumerate(order):
        if matchup.challenge.rank != rank:
            entry.add(QueuePlace, challenge=matchup.challenge, rank=rank)
            entry.changes(matchup.challenge)
    entry.log(f"{moving} moved up the queue, ahead of {passed}.")


@action(Kind.QUEUE)
def drop(entry: Entry, challenge: Challenge) -> None:
    """Any that has not ended: agreed or not, and one that has dropped out but could come back."""
    matchup = challenges.find(entry, RoundQueue.around(entry, challenge), challenge)
    if matchup.fate:
        raise Refusal(f"That challenge is over. {matchup.why_not}", clause="W13")
    if matchup.match:
        raise Refusal("A knock-out’s pair cannot be dropped. Give a walkover.", clause="D2")
    challenges.end(entry, matchup, Fate.DROPPED)
    if matchup.is_agreed:
        entry.log(f"Control dropped {matchup} from the queue.")
    else:
        challenges.tell_both(entry, matchup, f"Control dropped the challenge of {matchup}.")


@action(Kind.BOUT)
def open_bout(entry: Entry, challenge: Challenge, *, riders_keep_score: bool = False) -> None:
    """Only now are the riders checked, and their stakes taken."""
    loaded, told = _open(entry, challenge)
    if riders_keep_score:
        told.append(scorekeeping.add_handover(entry, loaded, to_riders=True))
    entry.log(" ".join(told))


@action(Kind.BOUT)
def ride_whole(entry: Entry, challenge: Challenge, *, chance: Random = dice.SYSTEM) -> None:
    """A tilt between NPCs, from its opening to its verdict."""
    loaded, [opening, _] = _open(entry, challenge)
    [bout] = Bout.objects.filter(pk=loaded.bout.pk).whole()
    ending, details = tilts.roll_to_the_end(entry, LoadedBout(bout, loaded.riders), chance)
    entry.log(f"{opening} {ending}", details)


@action(Kind.QUEUE)
def excuse(entry: Entry, challenge: Challenge) -> None:
    """Declining that challenge was no demurral."""
    matchup, side = _declined(entry, challenge)
    challenges.end(entry, matchup, Fate.EXCUSED, side)
    challenges.tell_both(entry, matchup, f"Control let {matchup.riders[side]} decline.")


@action(Kind.BOUT)
def count_as_demurral(entry: Entry, challenge: Challenge, infamy: int = 0) -> None:
    """It opens and ends in one action, so either rider may be in another bout by now."""
    matchup, side = _declined(entry, challenge)
    joust = Joust.objects.whole().get(pk=challenge.joust_id)
    loaded = bouts.open_bout(entry, entry.today.playing().round, joust, matchup.riders)
    _carry_over(entry, matchup, loaded, Fate.DEMURRED, side)
    wagers.add_demurral(entry, loaded, side, infamy)


def _waiting(entry: Entry, queue: RoundQueue, challenge: Challenge) -> Matchup:
    matchup = challenges.find_live(entry, queue, challenge)
    if not matchup.is_agreed:
        raise Refusal("The riders have not yet agreed a stake.", clause="W13")
    return matchup


def _declined(entry: Entry, challenge: Challenge) -> tuple[Matchup, Side]:
    """With the rider who declined."""
    matchup = challenges.find(entry, RoundQueue.around(entry, challenge), challenge)
    ending = matchup.challenge.ending
    if ending is None or ending.fate != Fate.DECLINED or ending.side is None:
        raise Refusal("That challenge is not waiting for a ruling.", clause="W13")
    return matchup, Side(ending.side)


def _open(entry: Entry, named: Challenge) -> tuple[LoadedBout, list[str]]:
    queue = RoundQueue.around(entry, named)
    matchup = _waiting(entry, queue, named)
    challenge, match = matchup.challenge, matchup.challenge.match
    drawn_at = Joust.objects.whole().get(pk=challenge.joust_id) if match else None
    for rider in matchup.riders:
        require_in_play(rider)
    loaded = wagers.meet(entry, matchup.riders, queue.round_jousts, drawn_at)
    _carry_over(entry, matchup, loaded, Fate.OPENED)
    if match:
        entry.changes(match)
        entry.add(WrittenTerms, bout=loaded.bout, words=match_terms(match.number))
    in_each_cup = match.knockout.dice if match else None
    started = wagers.start(entry, loaded, challenge.wager.stakes, challenge.backing, in_each_cup)
    return loaded, [f"{matchup}, {matchup.occasion}.", started]


def _carry_over(
    entry: Entry, matchup: Matchup, loaded: LoadedBout, fate: Fate, side: Side | None = None
) -> None:
    """The bout keeps the wager as it was made, and the challenge ends."""
    for bid in matchup.challenge.bids.all():
        entry.add(Offer, bout=loaded.bout, side=bid.side, renown=bid.renown, infamy=bid.infamy)
    for rider, backing in zip(Side, matchup.challenge.backing, strict=True):
        bouts.back(entry, loaded, rider, backing)
    challenges.end(entry, matchup, fate, side, loaded.bout.pk)
