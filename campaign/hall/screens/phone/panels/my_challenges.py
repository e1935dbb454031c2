"""A jouster's own challenges, and their places in the queue."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import QUEUES, CampaignState
from campaign.hall.screens.phone.panels.personal import paid
from campaign.models import Player
from campaign.services.cast import Seat
from campaign.views.access import Access
from jousts.display.prospects import OwnProspects
from jousts.display.queue import missing_sheets
from jousts.models import Challenge
from jousts.rules.backing import Backing
from jousts.rules.queue import Fate
from jousts.rules.sides import Side
from jousts.rules.wager import Wager
from jousts.services.queue_state import CLOSED, Matchup
from jousts.services.stakes import bodies_to_ride_for


class Stage(IntEnum):
    """The most pressing first."""

    MY_TURN = auto()
    QUEUED = auto()
    THEIR_TURN = auto()
    OVER = auto()


@dataclass(frozen=True)
class MyChallenge:
    pk: int
    stage: Stage
    side: Side
    opponent: str
    opponent_id: int | None
    wager: Wager
    stakes: str
    occasion: str
    can_back_out: bool
    # Whom they ride for, with its name unless it is themself, and whom else they could.
    backing: Backing
    backer: str
    bodies: tuple[tuple[Backing, str], ...]
    missing_sheets: str
    # Their place in the queue, or why it is over.
    news: str = ""
    hindrance: str = ""
    is_next: bool = False
    prospects: OwnProspects | None = None


def my_challenges(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    if not state.today.in_play or state.today.keeps_secrets:
        return {pk: {} for pk in players}
    return {pk: _mine(state, state.cast.seats[pk], state.queue.of_player(pk)) for pk in players}


def _mine(state: CampaignState, seat: Seat, matchups: list[Matchup]) -> Context:
    shown = [_told(state, seat, m) for m in matchups if m.is_live or _is_news(m, matchups)]
    joust = state.round_jousts.joust_of.get(seat.pk)
    has_one_out = any(m.is_live and not m.is_agreed and m.riders[0] == seat for m in matchups)
    can_challenge = (
        joust is not None
        and state.today.is_high_noon
        and not state.campaign.is_tourney
        and not has_one_out
        and not _is_in_the_knockout(state, seat, joust.pk)
        and not state.round_jousts.bar_to_queueing(seat, joust.pk)
    )
    if not (shown or can_challenge):
        return {}
    shown.sort(key=lambda mine: (mine.stage, not mine.is_next))
    is_riding = seat.subject in state.round_jousts.open_bout_of
    return {"challenges": tuple(shown), "can_challenge": can_challenge, "is_riding": is_riding}


def _is_in_the_knockout(state: CampaignState, seat: Seat, joust_id: int) -> bool:
    draw = state.draws.get(joust_id)
    return draw is not None and draw.bracket.is_still_in(seat.subject)


def _is_news(over: Matchup, theirs: list[Matchup]) -> bool:
    """That a challenge came to nothing, until a later one is sent or, if it lapsed, is ridden."""
    if over.is_replaced:
        return False
    later = [matchup for matchup in theirs if matchup.pk > over.pk]
    if over.fate is None:
        return not any(matchup.fate is Fate.OPENED for matchup in later)
    return not later and over.fate not in (Fate.OPENED, Fate.DEMURRED)


def _told(state: CampaignState, seat: Seat, matchup: Matchup) -> MyChallenge:
    challenge, wager = matchup.challenge, matchup.challenge.wager
    side = Side(challenge.rider_ids.index(seat.pk))
    backing, bodies = challenge.backing[side], bodies_to_ride_for(seat)
    mine = MyChallenge(
        pk=matchup.pk,
        stage=Stage.THEIR_TURN,
        side=side,
        opponent=str(matchup.riders[side.other]),
        opponent_id=challenge.rider_ids[side.other],
        wager=wager,
        stakes=matchup.stakes,
        occasion=matchup.occasion,
        can_back_out=not matchup.match,
        backing=backing,
        backer=dict(bodies).get(backing, ""),
        bodies=bodies,
        missing_sheets=missing_sheets(matchup, state.queue),
    )
    if not matchup.is_live:
        news = matchup.why_not
        if matchup.walkover_to:
            news += " You go through." if matchup.walkover_to == seat else " You are out."
        return replace(mine, stage=Stage.OVER, news=news)
    if not state.today.is_high_noon:
        return replace(mine, stage=Stage.OVER, news=f"{CLOSED} Ask Control if you must ride.")
    if matchup.is_agreed:
        [pair] = (one for one in state.queued[challenge.joust_id] if one.matchup.pk == matchup.pk)
        news, hindrance = pair.told_to_riders, pair.hindrance.replace(f"{seat} is", "you are")
        return replace(
            mine, stage=Stage.QUEUED, news=news, hindrance=hindrance, is_next=pair.is_next
        )
    if wager.turn is not side:
        return mine
    format_, now = (
        state.round_jousts.joust_of[seat.pk].notice.format,
        state.holdings[seat.purse_id].owned,
    )
    prospects = OwnProspects.of(
        state.campaign, state.rulings, format_, side, wager.stakes, now, mine.backer
    )
    return replace(mine, stage=Stage.MY_TURN, prospects=prospects)


def concerned(state: CampaignState, changes: Changes) -> set[int]:
    """Whoever the changes touched, their opponents, and the pairs who wait, who may move up."""
    if not changes.outdate(QUEUES):
        return set()
    touched = {*changes.ids(Player), *paid(state, changes)}
    moved = changes.ids(Challenge)
    return touched | {
        pk
        for one in state.challenges
        if one.is_queued or one.pk in moved or not touched.isdisjoint(one.rider_ids)
        for pk in one.rider_ids
        if pk
    }


EVERY_QUEUE = {Aspect.PHASE, Aspect.JOUSTS, Aspect.BRACKETS}
PANELS = [
    Panel("my_challenges", Access.PLAYER, my_challenges, EVERY_QUEUE, concerned, is_plain=True)
]
