"""Practice players' challenges to each other, and their answers (W13)."""

from collections.abc import Iterator, Mapping
from functools import partial

from campaign.hall.practice.players import Deed, Move, PracticePlayer
from campaign.models import Action, Player
from campaign.rules.tokens import Tokens
from campaign.services.actions import latest_about
from jousts.models import Joust
from jousts.rules.backing import Backing
from jousts.rules.sides import Side
from jousts.services import challenges
from jousts.services.queue_state import Matchup

# The least, which puts two dice in each cup, so that a bout is over in a minute or two.
STAKE = 1
MOST_CHALLENGES = 3
# Nobody challenges while this many pairs are waiting.
LONG_QUEUE = 2
DECLINES = 0.12
COUNTERS = 0.2
# In seconds.
TO_CHALLENGE = (4, 15)
TO_ANSWER = (2, 4)


def moves(me: PracticePlayer, players: Mapping[int, Player], cue: Action) -> Iterator[Move]:
    joust = me.state.round_jousts.joust_of.get(me.seat.pk)
    if joust is None:
        return
    mine = me.state.queue.of_player(me.seat.pk)
    live = [one for one in mine if one.is_live]
    for matchup in live:
        if not matchup.is_agreed and matchup.to_answer == me.seat:
            offer = latest_about(matchup.challenge) or cue
            yield me.move(matchup.challenge.subject, _answer(me, matchup), offer, TO_ANSWER)
    sent = sum(one.riders[Side.CHALLENGER] == me.seat for one in mine)
    if not live and sent < MOST_CHALLENGES and (rivals := _rivals(me, joust)):
        rival = players[me.chance("rival", sent).choice(rivals)]
        deed = partial(challenges.issue, challenger=me.player, challenged=rival, renown=STAKE)
        yield me.move("challenge", deed, cue, TO_CHALLENGE)


def _rivals(me: PracticePlayer, joust: Joust) -> list[int]:
    """Whom they could challenge now. The hall knows who is queued, riding or unhorsed."""
    state = me.state
    waiting = state.queue.at(joust.pk)
    queued = {pk for matchup in waiting for pk in matchup.challenge.rider_ids}
    free = [
        seat.pk
        for seat in state.cast.only(joust.jouster_ids).values()
        if seat.pk not in queued and not any(state.round_jousts.against_riding(seat))
    ]
    if len(waiting) >= LONG_QUEUE or me.seat.pk not in free or not _can_stake(me, Tokens(STAKE)):
        return []
    return [pk for pk in free if pk != me.seat.pk]


def _answer(me: PracticePlayer, matchup: Matchup) -> Deed:
    challenge, wager = matchup.challenge, matchup.challenge.wager
    whim = me.chance("answer", challenge.pk, wager.challenge.renown).random()
    decline = partial(challenges.decline, challenge=challenge, side=wager.turn)
    if whim < DECLINES:
        return decline
    if wager.counter:
        return partial(challenges.ride, challenge=challenge, counter=wager.counter)
    asked = wager.challenge.renown
    renown = min(asked, me.state.holdings[me.seat.purse_id].owned.renown)
    if whim > 1 - COUNTERS:
        renown -= 1
    renown = max(renown, 0)
    offer = Tokens(renown, asked - renown)
    if not _can_stake(me, offer):
        return decline
    return partial(challenges.answer, challenge=challenge, offer=offer)


def _can_stake(me: PracticePlayer, stake: Tokens) -> bool:
    return not me.state.queue.bar_to_staking(me.seat, Backing.SELF, stake)
