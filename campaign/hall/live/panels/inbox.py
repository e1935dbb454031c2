"""Control's inbox, and what each sender is told."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from campaign.hall.daybreak import inbox
from campaign.hall.daybreak.fates import fates
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.models import Dispatch
from campaign.rules.dispatches import Sort
from campaign.views.access import Access

ARRIVALS = {Aspect.INBOX, Aspect.PHASE}
FATES = ARRIVALS | {Aspect.BATTLES, Aspect.JOUSTS}


def letters(state: CampaignState) -> Context:
    due: list[inbox.Letter] = []
    kept: list[inbox.Letter] = []
    for dispatch in inbox.unsettled(state.campaign, state.today):
        letter = inbox.read(dispatch, state.battlefield, state.round_jousts)
        (due if inbox.is_due(dispatch, state.today) else kept).append(letter)
    return {"today": state.today, "due": due, "kept": kept}


def count(state: CampaignState) -> Context:
    unsettled = inbox.unsettled(state.campaign, state.today)
    return {"count": sum(inbox.is_due(dispatch, state.today) for dispatch in unsettled)}


def dealt_with(state: CampaignState) -> Context:
    """All that has left the inbox, the latest to arrive first."""
    waiting = [dispatch.pk for dispatch in inbox.unsettled(state.campaign, state.today)]
    gone = Dispatch.objects.filter(round__campaign=state.campaign).exclude(pk__in=waiting)
    found = list(gone.whole().reverse())
    fate, seats = fates(found, state.today), state.cast.seats
    return {"gone": [(one, seats[one.sender_id], _gist(state, one), fate[one.pk]) for one in found]}


def my_dispatches(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """Those sent or dealt with since the last round began, and any still waiting."""
    since = state.today.number - 1
    is_recent = Q(round__number__gte=since) | Q(responses__action__round_number__gte=since)
    theirs = Dispatch.objects.filter(sender__in=players)
    shown = theirs.filter(is_recent | Q(pk__in=theirs.unsettled().exclude(sort=Sort.ORDER)))
    found = list(shown.distinct().whole().reverse())
    fate, sent = fates(found, state.today), defaultdict(list)
    for dispatch in found:
        sent[dispatch.sender_id].append((dispatch, _gist(state, dispatch), fate[dispatch.pk]))
    return {pk: {"sent": sent[pk]} if pk in sent else {} for pk in players}


def _gist(state: CampaignState, dispatch: Dispatch) -> str:
    if dispatch.sort == Sort.NOTE:
        return str(dispatch.content["words"])
    is_order = dispatch.sort == Sort.ORDER
    region = state.cast.lands[int(dispatch.content["region" if is_order else "venue"][-1])].region
    return f"Attack {region}" if is_order else f"A joust at {region}"


PANELS = [
    Panel("inbox", Access.CONTROL, single(letters)),
    Panel("inbox_count", Access.CONTROL, single(count), ARRIVALS),
    Panel("dealt_with", Access.CONTROL, single(dealt_with), FATES),
    Panel("my_dispatches", Access.PLAYER, my_dispatches, FATES),
]
