"""What the whole hall may see."""

from functools import partial

from campaign.hall.chronicle import events
from campaign.hall.chronicle.winners import winners_of
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import BATTLEFIELD, DUELS, EVERY_BOUT, JOUSTS, CampaignState
from campaign.services.cast import Seat
from campaign.views.access import Access
from jousts.display.proclamations import Proclamation
from jousts.models import Joust

LEADERS = 10
RESULTS_SHOWN = 2


def occasion(state: CampaignState) -> Context:
    return {"today": state.today, "venues": [joust.notice.venue for joust in state.jousts]}


def proclamations(state: CampaignState) -> Context:
    return {"jousts": proclaimed(state)} if state.today.round else {}


def proclaimed(state: CampaignState) -> list[tuple[Proclamation, list[Seat]]]:
    """Each with its guests. Cancelled jousts stay up, marked, so that nobody turns up to one."""
    off = Joust.objects.filter(announcement__round=state.today.round, cancellation__isnull=False)
    shown = []
    for joust in sorted([*state.jousts, *off.whole()], key=lambda joust: joust.pk):
        guests = [] if state.today.keeps_secrets else joust.jouster_ids[len(joust.host_ids) :]
        shown.append((Proclamation.of(joust, state.cast), [state.cast.seats[pk] for pk in guests]))
    return shown


def bouts(state: CampaignState) -> Context:
    """A bout keeps its place as it ends, so that the hall sees the unhorsing.

    With the lists busy, it gives way to the next challenge.
    """
    ended = state.ended_bouts[-RESULTS_SHOWN:]
    begun = [bout.action_id for bout in state.bouts if not bout.result]
    if len(begun) >= RESULTS_SHOWN:
        last_begun = state.campaign.actions.values_list("revision", flat=True).get(pk=max(begun))
        ended = [bout for bout in ended if bout.result and bout.result.place > last_begun]
    on_show = [bout for bout in state.bouts if not bout.result or bout in ended]
    return {"bouts": [state.display(bout) for bout in on_show]}


def round_news(state: CampaignState) -> Context:
    """This round's battles once they are known, land that has changed hands, and duels due."""
    today, latest = state.today, {}
    if today.round:
        moving = events.moving_land(
            state.cast, lambda one: one.grant.when.round_number == today.number
        )
        latest = {transfer.region.pk: transfer for event in moving for transfer in event.transfers}
    return {
        "fights": [] if today.keeps_secrets else list(state.battlefield.fights.values()),
        "transfers": list(latest.values()),
        "duels": [duel for duel in state.duels if duel.is_due],
    }


def standings(state: CampaignState, most: int | None = None) -> Context:
    if state.campaign.standings_hidden:
        return {}
    return {"tables": state.standings(most).tables}


def winners(state: CampaignState) -> Context:
    """Empty until the campaign ends, and while the standings are hidden."""
    if not state.today.ended or state.campaign.standings_hidden:
        return {}
    return {"winners": winners_of(state.standings())}


PANELS = [
    Panel("occasion", Access.ANYONE, single(occasion), {Aspect.PHASE, Aspect.JOUSTS}),
    Panel("proclamations", Access.ANYONE, single(proclamations), JOUSTS),
    Panel("bouts", Access.ANYONE, single(bouts), EVERY_BOUT | {Aspect.BOUTS}),
    Panel("round_news", Access.ANYONE, single(round_news), BATTLEFIELD | DUELS),
    Panel("leaders", Access.ANYONE, single(partial(standings, most=LEADERS)), {Aspect.PURSES}),
    Panel("standings", Access.ANYONE, single(standings), {Aspect.PURSES}),
    Panel("winners", Access.ANYONE, single(winners), {Aspect.PHASE, Aspect.PURSES}),
]
