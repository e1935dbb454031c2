"""What a player is told of the orders, jousts and notes that they have sent."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from campaign.hall.daybreak.fates import fates, gist
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import FATES, CampaignState
from campaign.models import Dispatch
from campaign.models.prepared import Prepared
from campaign.rules.dispatches import Sort
from campaign.views.access import Access


def my_dispatches(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """Those sent or dealt with since the last round began, and any still waiting."""
    found = _shown(players, state.today.number - 1)
    fate, sent = fates(found, state.today), defaultdict(list)
    for dispatch in found:
        sent[dispatch.sender_id].append((dispatch, gist(state.cast, dispatch), fate[dispatch.pk]))
    return {pk: {"sent": sent[pk]} if pk in sent else {} for pk in players}


@Prepared
def _shown(senders: Collection[int], since_round: int) -> QuerySet[Dispatch]:
    is_recent = Q(round__number__gte=since_round) | Q(
        responses__action__round_number__gte=since_round
    )
    theirs = Dispatch.objects.filter(sender__in=senders)
    shown = theirs.filter(is_recent | Q(pk__in=theirs.unsettled().exclude(sort=Sort.ORDER)))
    return shown.distinct().whole().reverse()


PANELS = [Panel("my_dispatches", Access.PLAYER, my_dispatches, FATES)]
