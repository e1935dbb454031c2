"""What each time of day has to tell the hall."""

from dataclasses import dataclass

from campaign.hall.chronicle import summary
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import (
    BATTLEFIELD,
    CHALLENGES,
    DUELS,
    EVERY_BOUT,
    JOUSTS,
    CampaignState,
)
from campaign.hall.screens.shared.panels.public import proclaimed, round_news
from campaign.rules.phases import TimeOfDay
from campaign.services.cast import Seat
from campaign.views.access import Access
from jousts.display.queue import QueuedPair
from jousts.models import Joust, Notice
from jousts.rules.bout import State

MAX_JOUSTERS_NAMED = 12
MAX_PAIRS_NAMED = 2

# A correction can rewrite the last round's news.
HEADLINES = EVERY_BOUT | {Aspect.BOUTS, Aspect.BATTLES, Aspect.PURSES}
# A pair drops out of the queue when its stakes are spent, and waits while a rider is summoned.
GATHERINGS = BATTLEFIELD | CHALLENGES | {Aspect.BOUTS, Aspect.PURSES}


@dataclass(frozen=True)
class Gathering:
    """A joust at High Noon: who goes to its table, and who rides next."""

    notice: Notice
    jousters: list[Seat]
    queue: list[QueuedPair]

    @classmethod
    def of(cls, joust: Joust, state: CampaignState) -> "Gathering":
        jousters = [state.cast.seats[pk] for pk in joust.jouster_ids]
        queue = sorted(state.queued[joust.pk], key=lambda pair: not pair.is_next)
        return cls(joust.notice, jousters, queue)

    @property
    def named_jousters(self) -> list[Seat]:
        return self.jousters[:MAX_JOUSTERS_NAMED]

    @property
    def unnamed_jousters(self) -> int:
        return len(self.jousters[MAX_JOUSTERS_NAMED:])

    @property
    def named_pairs(self) -> list[QueuedPair]:
        return self.queue[:MAX_PAIRS_NAMED]

    @property
    def unnamed_pairs(self) -> int:
        return len(self.queue[MAX_PAIRS_NAMED:])


def bulletins(state: CampaignState) -> Context:
    return {
        "bulletins": [one for one in state.bulletins if one.is_for_the_hall],
        "withholds_winners": state.today.ended and state.campaign.standings_hidden,
        "duels": [duel for duel in state.duels if duel.is_due and state.today.in_play],
    }


def headlines(state: CampaignState) -> Context:
    if not _is_now(state, TimeOfDay.DAWN):
        return {}
    last = state.today.number - 1
    news = summary.headlines(state.cast, last) if last else []
    return {"is_dawn": True, "last_round": last, "headlines": news}


def proclamations(state: CampaignState) -> Context:
    if not (state.today.in_play and state.today.keeps_secrets):
        return {}
    return {"proclamations": [proclamation for proclamation, _ in proclaimed(state)]}


def due(state: CampaignState) -> Context:
    """It never says how much has come in, which would tell of secrets (J8)."""
    if not _is_now(state, TimeOfDay.DAY_BREAK):
        return {}
    return {"is_day_break": True, "has_jousts": bool(state.jousts)}


def gatherings(state: CampaignState) -> Context:
    """Cancelled jousts stay up, marked, so that nobody turns up to one."""
    if not state.today.is_high_noon:
        return {}
    announced = Joust.objects.filter(announcement__round=state.today.round)
    return {
        "gatherings": [Gathering.of(joust, state) for joust in state.jousts],
        "cancelled": announced.filter(cancellation__isnull=False).whole(),
    }


def battles(state: CampaignState) -> Context:
    """With the land that has changed hands. At Gloaming, what is over is among the results."""
    if _is_now(state, TimeOfDay.GLOAMING):
        return {"fights": [fight for fight in state.battlefield.fights.values() if fight.is_open]}
    return round_news(state) if state.today.is_high_noon else {}


def results(state: CampaignState) -> Context:
    """The latest first."""
    if not _is_now(state, TimeOfDay.GLOAMING):
        return {}
    ridden = [bout for bout in state.ended_bouts if bout.state in (State.WON, State.DRAWN)]
    news = round_news(state)
    return {
        "transfers": news["transfers"],
        "fought": [fight for fight in news["fights"] if not fight.is_open],
        "bouts": [state.display(bout) for bout in reversed(ridden)],
    }


def _is_now(state: CampaignState, time_of_day: TimeOfDay) -> bool:
    return state.today.in_play and state.today.time_of_day is time_of_day


PANELS = [
    Panel("herald_bulletins", Access.ANYONE, single(bulletins), DUELS | {Aspect.BULLETINS}),
    Panel("herald_headlines", Access.ANYONE, single(headlines), HEADLINES),
    Panel("herald_proclamations", Access.ANYONE, single(proclamations), JOUSTS),
    Panel("herald_due", Access.ANYONE, single(due), {Aspect.PHASE, Aspect.JOUSTS}),
    Panel("herald_gatherings", Access.ANYONE, single(gatherings), GATHERINGS),
    Panel("herald_battles", Access.ANYONE, single(battles), BATTLEFIELD),
    Panel("herald_results", Access.ANYONE, single(results), BATTLEFIELD | {Aspect.BOUTS}),
]
