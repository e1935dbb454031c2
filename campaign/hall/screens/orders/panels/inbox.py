"""Control's inbox."""

from campaign.hall.daybreak import inbox
from campaign.hall.daybreak.fates import fates, gist
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import ARRIVALS, BATTLEFIELD, FATES, CampaignState
from campaign.models import Dispatch, Player
from campaign.rules.dispatches import Sort
from campaign.views.access import Access


def letters(state: CampaignState) -> Context:
    due: list[inbox.Letter] = []
    kept: list[inbox.Letter] = []
    for dispatch in inbox.unsettled(state.campaign, state.today):
        letter = inbox.read(dispatch, state.battlefield, state.round_jousts)
        (due if inbox.is_due(dispatch, state.today) else kept).append(letter)
    return {"today": state.today, "due": due, "kept": kept}


def orders_waiting(state: CampaignState) -> Context:
    """All of the inbox that a referee deals with."""
    unsettled = inbox.unsettled(state.campaign, state.today)
    orders = (dispatch for dispatch in unsettled if dispatch.sort == Sort.ORDER)
    return {"due": [inbox.read(one, state.battlefield, state.round_jousts) for one in orders]}


def count(state: CampaignState) -> Context:
    return {"count": inbox.count_due(state.campaign, state.today)}


def dealt_with(state: CampaignState) -> Context:
    """All that has left the inbox, the latest to arrive first."""
    waiting = [dispatch.pk for dispatch in inbox.unsettled(state.campaign, state.today)]
    gone = Dispatch.objects.filter(round__campaign=state.campaign).exclude(pk__in=waiting)
    found = list(gone.whole().reverse())
    fate, cast = fates(found, state.today), state.cast
    return {
        "gone": [(one, cast.seats[one.sender_id], gist(cast, one), fate[one.pk]) for one in found]
    }


def _if_a_stake_changed(state: CampaignState, changes: Changes) -> list[int]:
    """A bout that opens or ends names its riders, and may stake an order's target."""
    return [0] if changes.ids(Player) else []


PANELS = [
    Panel("inbox", Access.CONTROL, single(letters), BATTLEFIELD | ARRIVALS, _if_a_stake_changed),
    Panel(
        "orders_waiting",
        Access.REFEREE,
        single(orders_waiting),
        BATTLEFIELD | ARRIVALS,
        _if_a_stake_changed,
    ),
    Panel("inbox_count", Access.CONTROL, single(count), ARRIVALS),
    Panel("dealt_with", Access.CONTROL, single(dealt_with), FATES),
]
