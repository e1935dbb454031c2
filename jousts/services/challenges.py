"""A wager between two riders' phones (W2 to W4), which ends with a place in the queue (W13).

These actions list no rider or purse among their subjects. Nobody is bound by them, so they must
never stand in the way of undoing a result.
"""

from campaign.models import Player
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.actions import Entry, action
from jousts.models import Bid, Challenge, ChallengeEnding, Contender, QueuePlace
from jousts.rules import wager
from jousts.rules.backing import FROM_OWN_PURSE, Backing
from jousts.rules.queue import MAX_CHALLENGES_A_ROUND, Fate
from jousts.rules.sides import Pair, Side
from jousts.services.queue_state import Matchup, RoundQueue, whole_challenges
from jousts.services.riders import Jouster, npc, player_id, require_own

NOT_THEIRS = "A rider wagers only for themself."


@action(Kind.QUEUE)
def issue(
    entry: Entry,
    challenger: Player,
    challenged: Player,
    renown: int,
    backing: Backing = Backing.SELF,
) -> None:
    riders = entry.seat(challenger), entry.seat(challenged)
    queue, offer = RoundQueue.of_rider(entry, riders[0]), Tokens(renown)
    require_own(entry, riders[0], NOT_THEIRS, "W13")
    _require_own_purse(backing)
    if entry.campaign.is_tourney:
        raise Refusal("In a tourney the draw says who rides.", clause="D2")
    matchup = begin(entry, queue, riders, backing)
    wager.challenge(offer)
    sent = [one for one in queue.matchups.values() if one.riders[0] == riders[0] and not one.match]
    if len(sent) >= MAX_CHALLENGES_A_ROUND:
        sentence = f"That is {len(sent)} challenges this round, which is the most. See Control."
        raise Refusal(sentence, clause="W13")
    for earlier in sent:
        if earlier.fate or earlier.is_agreed or earlier.riders[1] == riders[1]:
            continue
        if earlier.is_live:
            sentence = (
                f"Your challenge to {earlier.riders[1]} is not settled. Back out of it first."
            )
            raise Refusal(sentence, clause="W13")
        # Or it could come back beside this one.
        end(entry, earlier, Fate.WITHDRAWN, Side.CHALLENGER)
    entry.changes(_challenges_by(riders[0]))
    add_bid(entry, queue, matchup, Side.CHALLENGER, offer)
    tell_both(entry, matchup, f"{riders[0]} sent {riders[1]} a challenge for {offer}.")


@action(Kind.QUEUE)
def answer(
    entry: Entry, challenge: Challenge, offer: Tokens, backing: Backing = Backing.SELF
) -> None:
    """Accept, which joins the queue, or counter."""
    queue, matchup = _at_turn(entry, challenge, Side.CHALLENGED)
    asked, rider = matchup.challenge.wager.challenge, matchup.riders[Side.CHALLENGED]
    answered = wager.answer(asked, offer)
    _require_own_purse(backing)
    if backing is not matchup.challenge.backing[Side.CHALLENGED]:
        _add_contender(entry, challenge, Side.CHALLENGED, rider, backing)
        matchup = _reread(matchup)
    add_bid(entry, queue, matchup, Side.CHALLENGED, offer)
    if answered is wager.Answer.ACCEPT:
        join_queue(entry, matchup)
    else:
        tell_both(entry, matchup, f"{rider} countered {matchup.riders[0]} with {offer}.")


@action(Kind.QUEUE)
def raise_to(entry: Entry, challenge: Challenge, renown: int) -> None:
    queue, matchup = _at_turn(entry, challenge, Side.CHALLENGER)
    offer, (challenger, challenged) = Tokens(renown), matchup.riders
    wager.raise_to(matchup.challenge.wager.challenge, offer)
    add_bid(entry, queue, matchup, Side.CHALLENGER, offer)
    tell_both(entry, matchup, f"{challenger} raised to {offer} against {challenged}.")


@action(Kind.QUEUE)
def ride(entry: Entry, challenge: Challenge, counter: Tokens) -> None:
    """`counter` is the one that the challenger saw."""
    _, matchup = _at_turn(entry, challenge, Side.CHALLENGER)
    if counter != matchup.challenge.wager.counter:
        raise Refusal("Not agreed: that counter has changed.", clause="W4")
    join_queue(entry, matchup)


@action(Kind.QUEUE)
def decline(entry: Entry, challenge: Challenge, side: Side) -> None:
    """Control then says whether it is a demurral."""
    _, matchup = _at_turn(entry, challenge, side)
    end(entry, matchup, Fate.DECLINED, side)
    riders = matchup.riders
    tell_both(entry, matchup, f"{riders[side]} declined to ride against {riders[side.other]}.")


@action(Kind.QUEUE)
def back_out(entry: Entry, challenge: Challenge, side: Side) -> None:
    matchup = find_live(entry, RoundQueue.around(entry, challenge), challenge)
    riders = matchup.riders
    require_own(entry, riders[side], NOT_THEIRS, "W13")
    if matchup.match:
        raise Refusal("To leave a knock-out, ask Control for a walkover.", clause="D2")
    end(entry, matchup, Fate.WITHDRAWN, side)
    sentence = f"{riders[side]} backed out against {riders[side.other]}."
    if matchup.is_agreed:
        entry.log(sentence)
    else:
        entry.reads(_challenges_by(riders[0]))
        tell_both(entry, matchup, sentence)


def begin(entry: Entry, queue: RoundQueue, riders: Pair[Jouster], backing: Backing) -> Matchup:
    """A challenge with no bid yet. `backing` is the challenger's."""
    # First, since who is at a joust is secret until then.
    if not entry.today.is_high_noon:
        raise Refusal("Challenges are made, and pairs queued, only during High Noon.", clause="W13")
    if riders[0].subject == riders[1].subject:
        raise Refusal("A bout needs two different riders.", clause="W1", field="challenged")
    joust = queue.round_jousts.joust_for(riders)
    if joust is None:
        raise Refusal(f"{riders[0]} is not at a joust.", clause="W13")
    for rider in riders:
        if why_not := queue.round_jousts.bar_to_queueing(rider, joust.pk):
            raise Refusal(why_not, clause="W13")
    for other in queue.matchups.values():
        # Any other challenge between them lapses by itself, once there is this one.
        is_same_pair = {one.subject for one in other.riders} == {one.subject for one in riders}
        if is_same_pair and other.is_live and other.match:
            raise Refusal(f"They are already drawn to meet, in {other.match}.", clause="W13")
    challenge = entry.add(Challenge, joust=joust)
    for side, rider, backed in zip(Side, riders, (backing, Backing.SELF), strict=True):
        _add_contender(entry, challenge, side, rider, backed)
    entry.is_about(challenge)
    entry.reads(joust)
    return Matchup(challenge, riders)


def add_bid(entry: Entry, queue: RoundQueue, matchup: Matchup, side: Side, offer: Tokens) -> None:
    challenge = matchup.challenge
    if why_not := queue.bar_to_staking(matchup.riders[side], challenge.backing[side], offer):
        raise Refusal(why_not, clause="W5", field="renown")
    entry.add(Bid, challenge=challenge, side=side, renown=offer.renown, infamy=offer.infamy)


def join_queue(entry: Entry, matchup: Matchup) -> None:
    # Revisions only grow, so pairs wait in order of agreement.
    entry.add(QueuePlace, challenge=matchup.challenge, rank=entry.action.revision)
    agreed = _reread(matchup)
    entry.log(f"Queued: {agreed}, for {agreed.stakes}.")


def end(
    entry: Entry, matchup: Matchup, fate: Fate, side: Side | None = None, bout_id: int | None = None
) -> None:
    entry.add(ChallengeEnding, challenge=matchup.challenge, fate=fate, side=side, bout_id=bout_id)
    entry.changes(matchup.challenge)


def find(entry: Entry, queue: RoundQueue, challenge: Challenge) -> Matchup:
    """As it stands inside this transaction."""
    if challenge.pk not in queue.matchups:
        raise Refusal("That challenge was undone, or ended with its round.", clause="W13")
    entry.is_about(challenge)
    return queue.matchups[challenge.pk]


def find_live(entry: Entry, queue: RoundQueue, challenge: Challenge) -> Matchup:
    matchup = find(entry, queue, challenge)
    if not matchup.is_live:
        raise Refusal(f"That challenge is over. {matchup.why_not}", clause="W13")
    return matchup


def tell_both(entry: Entry, matchup: Matchup, sentence: str) -> None:
    entry.log_private(sentence, to=filter(None, map(player_id, matchup.riders)))


def _at_turn(entry: Entry, challenge: Challenge, side: Side) -> tuple[RoundQueue, Matchup]:
    queue = RoundQueue.around(entry, challenge)
    matchup = find_live(entry, queue, challenge)
    require_own(entry, matchup.riders[side], NOT_THEIRS, "W13")
    if matchup.is_agreed:
        raise Refusal("The stakes are agreed. Either rider can still back out.", clause="W13")
    if (turn := matchup.challenge.wager.turn) is not side:
        raise Refusal(f"It is for {matchup.riders[turn]} to answer.", clause="W4")
    entry.reads(_challenges_by(matchup.riders[0]))
    return queue, matchup


def _require_own_purse(backing: Backing) -> None:
    if backing not in FROM_OWN_PURSE:
        raise Refusal("By phone, a rider stakes only their own tokens.", clause="W13")


def _add_contender(
    entry: Entry, challenge: Challenge, side: Side, rider: Jouster, backing: Backing
) -> None:
    who = {"player_id": player_id(rider), "npc": npc(rider)}
    entry.add(Contender, challenge=challenge, side=side, backing=backing, **who)


def _reread(matchup: Matchup) -> Matchup:
    [challenge] = whole_challenges([matchup.pk])
    return Matchup(challenge, matchup.riders)


def _challenges_by(challenger: Jouster) -> str:
    """Keeps an undo from reopening one challenge after its maker has sent another."""
    return subjects.name("challenger", challenger.pk)
