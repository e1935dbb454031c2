"""What waits for Control, above the Board. Its copies are numbered as the Board's."""

from collections.abc import Collection, Iterator, Sized
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import timezone

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.hall.screens.board.panels.board import narrowed_to
from campaign.models import Action
from campaign.models.prepared import Prepared
from campaign.rules.wording import counted, listed
from campaign.services.cast import Seat
from campaign.services.presence import phones
from campaign.views.access import Access
from jousts.display.bouts import BoutDisplay
from jousts.models import Bout, Challenge, Joust
from jousts.rules.backing import Backing
from jousts.rules.queue import Fate
from jousts.services.queue_state import Matchup
from jousts.services.stakes import bodies_to_ride_for

# A pass takes about 25 seconds, and a tilt's a minute.
QUIET = timedelta(minutes=2)


@dataclass(frozen=True)
class StalledBout:
    bout: BoutDisplay
    why: str


@dataclass(frozen=True)
class Unanswered:
    """A challenge for Control to answer, on the word of the rider whose turn it is."""

    matchup: Matchup
    why: str
    bodies: tuple[tuple[Backing, str], ...]


def needs(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: _needs(state, narrowed_to(state, number)) for number in numbers}


def _needs(state: CampaignState, only: Joust | None) -> Context:
    riding = [b for b in state.bouts if not b.result and (not only or b.joust_id == only.pk)]
    matchups = [
        matchup
        for matchup in state.queue.matchups.values()
        if not only or matchup.challenge.joust_id == only.pk
    ]
    queued = [pair for joust in state.jousts for pair in state.queued[joust.pk]]
    silences = _silences([*riding, *(one.challenge for one in matchups if one.is_live)])
    bouts = [state.display(bout) for bout in riding]
    for_a_word = [bout for bout in bouts if bout.appeals or bout.unconfirmed]
    cards: dict[str, Sized] = {
        "bouts": for_a_word,
        "declined": [matchup for matchup in matchups if matchup.fate is Fate.DECLINED],
        "unanswered": list(_unanswered(matchups, silences)),
        "stalled": list(_stalled(state, [b for b in bouts if b not in for_a_word], silences)),
        "dropped_out": [
            one for one in matchups if one.has_dropped_out and state.queue.is_high_noon
        ],
        "unfit": [pair for pair in queued if pair.needs_control and pair.matchup in matchups],
    }
    return cards | {"count": sum(map(len, cards.values()))}


def _silences(things: list[Bout | Challenge]) -> dict[str, str]:
    """By subject, how long it has been, for those in which nothing has happened lately."""
    last = _last_times([thing.subject for thing in things])
    silent = {subject: timezone.now() - at for subject, at in last}
    return {
        subject: counted(length // timedelta(minutes=1), "minute")
        for subject, length in silent.items()
        if length >= QUIET
    }


@Prepared
def _last_times(subjects: Collection[str]) -> QuerySet[Action, Any]:
    actions = Action.objects.filter(about__in=subjects)
    return actions.order_by().values_list("about").annotate(Max("at"))


def _unanswered(matchups: list[Matchup], silences: dict[str, str]) -> Iterator[Unanswered]:
    connected = phones.connected()
    for matchup in matchups:
        rider = matchup.to_answer
        if not matchup.is_live or matchup.is_agreed or not isinstance(rider, Seat):
            continue
        if rider.pk not in connected:
            yield Unanswered(matchup, f"{rider} has no phone", bodies_to_ride_for(rider))
        elif matchup.challenge.subject in silences:
            yield Unanswered(matchup, f"{rider} has not answered", bodies_to_ride_for(rider))


def _stalled(
    state: CampaignState, bouts: list[BoutDisplay], silences: dict[str, str]
) -> Iterator[StalledBout]:
    connected = phones.connected()
    for bout in bouts:
        awaited = bout.awaited if bout.riders_keep_score else []
        npcs = [rider.seat for rider in awaited if rider.player_id is None]
        absent = [one.seat for one in awaited if one.player_id and one.player_id not in connected]
        seats = [rider.seat for rider in bout.riders if isinstance(rider.seat, Seat)]
        if any(map(state.battlefield.summonses, seats)):
            # It is meant to wait, and the battle has its own row on the Board.
            continue
        if npcs:
            yield StalledBout(bout, f"NPC’s turn: {listed(npcs)}")
        elif absent:
            yield StalledBout(bout, f"No phone: {listed(absent)}")
        elif silence := silences.get(Bout.subject_for(bout.pk)):
            yield StalledBout(bout, f"Quiet for {silence}")


DEPENDS_ON = BATTLEFIELD | {Aspect.BOUTS, Aspect.QUEUE, Aspect.PURSES, Aspect.REFEREES}
PANELS = [Panel("needs", Access.REFEREE, needs, DEPENDS_ON, is_restless=True)]
