"""High Noon on one screen. A copy's number is the joust that it is narrowed to, or 0."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.hall.screens.board.panels.staying_on import staying_on
from campaign.hall.screens.referee.tables import Rota
from campaign.services import referees
from campaign.services.cast import Seat
from campaign.services.presence import phones
from campaign.services.referees import Referee
from campaign.views.access import Access
from jousts.display import pace
from jousts.display.bouts import BoutDisplay
from jousts.display.queue import QueuedPair
from jousts.models import Bout, Joust
from jousts.rules.queue import Booking, finishing_times
from jousts.services.knockout_state import Draw

# None is a key of the Table's. Those furthest from A, L and T, which give passes, come first.
BOUT_KEYS = "bemxijfgzwqk"


@dataclass(frozen=True)
class OpenBout:
    bout: BoutDisplay
    key: str
    referee: Referee | None


@dataclass(frozen=True)
class InLine:
    pair: QueuedPair
    # Seconds from now, if the queue is ridden in order.
    ends_in: int
    ahead: QueuedPair | None


@dataclass(frozen=True)
class JoustOnBoard:
    """With no joust, the bouts that Control allowed away from any."""

    joust: Joust | None
    bouts: list[OpenBout]
    queue: list[InLine]
    # The jousters who are neither riding nor queued, by what they are doing, and any who lack a
    # sheet or a phone.
    others: dict[str, list[Seat]]
    draw: Draw | None = None

    @property
    def next(self) -> QueuedPair | None:
        return next((line.pair for line in self.queue if line.pair.is_next), None)

    @property
    def then(self) -> list[QueuedPair]:
        return [line.pair for line in self.queue if not line.pair.is_next]


def board(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: _board(state, narrowed_to(state, number)) for number in numbers}


def narrowed_to(state: CampaignState, number: int) -> Joust | None:
    """A joust of an earlier round narrows nothing."""
    return next((joust for joust in state.jousts if joust.pk == number), None)


def _board(state: CampaignState, only: Joust | None) -> Context:
    today = state.today
    bouts = [bout for bout in state.bouts if not only or bout.joust_id == only.pk]
    riding = [bout for bout in bouts if not bout.result]
    # Orders are secret until High Noon, and riders can see the laptop.
    fights = [] if today.keeps_secrets else list(state.battlefield.fights.values())
    fights = [fight for fight in fights if fight.is_open]
    referee_of = referees.of_each([*riding, *(fight.battle for fight in fights)])
    rota = Rota.of(state)
    jousts = _jousts(state, [only] if only else [*state.jousts, None], riding, referee_of)
    ready = [shown.next.matchup for shown in jousts if shown.next]
    ended = [bout for bout in reversed(state.ended_bouts) if not only or bout.joust_id == only.pk]
    return {
        "today": today,
        "connected": phones.connected(),
        "all_jousts": state.jousts,
        "only": only,
        "offers_a_draw": today.is_high_noon and state.has_knockouts,
        "jousts": [
            (shown, rota.at(shown.joust.subject) if shown.joust else [])
            for shown in jousts
            if shown.joust or shown.bouts
        ],
        "longest_waiting": min(ready, key=lambda one: one.challenge.rank or 0, default=None),
        "fights": [
            (fight, referee_of.get(fight.battle.subject), rota.at(fight.battle.subject))
            for fight in fights
        ],
        "finished": [state.display(bout) for bout in ended],
        "staying_on": staying_on(state, ended[0]) if ended else None,
    }


def _jousts(
    state: CampaignState,
    jousts: list[Joust | None],
    riding: list[Bout],
    referee_of: dict[str, Referee],
) -> list[JoustOnBoard]:
    keys, shown = _keys(state.bouts), []
    for joust in jousts:
        here = [bout for bout in riding if bout.joust_id == (joust and joust.pk)]
        rows = [OpenBout(state.display(b), keys[b.pk], referee_of.get(b.subject)) for b in here]
        if joust and not state.today.keeps_secrets:
            queue, others = _queue(state, joust, here), _others(state, joust)
            shown.append(JoustOnBoard(joust, rows, queue, others, state.draws.get(joust.pk)))
        else:
            shown.append(JoustOnBoard(joust, rows, queue=[], others={}))
    return shown


def _keys(bouts: list[Bout]) -> dict[int, str]:
    """Each bout takes the first key that is free as it opens, and keeps it until it ends."""
    keys: dict[int, str] = {}
    holders: dict[str, Bout] = {}
    for bout in bouts:
        taken = {key for key, holder in holders.items() if _was_open(holder, bout.action_id)}
        keys[bout.pk] = next((key for key in BOUT_KEYS if key not in taken), "")
        holders[keys[bout.pk]] = bout
    return keys


def _was_open(bout: Bout, action_id: int) -> bool:
    return all(result.action_id > action_id for result in bout.results.all())


def _queue(state: CampaignState, joust: Joust, riding: list[Bout]) -> list[InLine]:
    campaign, pairs = state.campaign, state.queued[joust.pk]
    if not pairs:
        return []
    under_way = [Booking(b.rider_subjects, pace.seconds_to_finish(campaign, b)) for b in riding]
    to_come = []
    for pair in pairs:
        challenge = pair.matchup.challenge
        seconds = pace.seconds_to_ride(campaign, state.rulings, joust.notice.format, challenge)
        to_come.append(Booking([rider.subject for rider in pair.matchup.riders], seconds))
    times = map(round, finishing_times(under_way, to_come))
    return list(map(InLine, pairs, times, [None, *pairs]))


def _others(state: CampaignState, joust: Joust) -> dict[str, list[Seat]]:
    round_jousts = state.round_jousts
    queued = {pk for pair in state.queued[joust.pk] for pk in pair.matchup.challenge.rider_ids}
    groups: dict[str, list[Seat]] = {"Free": [], "Summoned": [], "Held": [], "Unhorsed": []}
    jousters = state.cast.only(joust.jouster_ids).values()
    for seat in jousters:
        if state.battlefield.summonses(seat):
            groups["Summoned"].append(seat)
        elif seat.retired or seat.pk in round_jousts.riding or seat.pk in queued:
            continue
        elif seat.pk in round_jousts.unhorsed:
            groups["Unhorsed"].append(seat)
        else:
            groups["Held" if seat.held else "Free"].append(seat)
    connected = phones.connected()
    still_here = [seat for seat in jousters if not seat.retired and seat not in groups["Unhorsed"]]
    groups["No sheet"] = [seat for seat in still_here if seat.pk in round_jousts.sheetless]
    groups["No phone"] = [seat for seat in still_here if seat.pk not in connected]
    return {doing: seats for doing, seats in groups.items() if seats}


PANELS = [
    Panel(
        "board",
        Access.REFEREE,
        board,
        BATTLEFIELD | {Aspect.BOUTS, Aspect.QUEUE, Aspect.PURSES, Aspect.REFEREES, Aspect.BRACKETS},
        is_restless=True,
    )
]
