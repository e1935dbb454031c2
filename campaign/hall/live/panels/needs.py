"""What waits for Control's word, above the Board. Its copies are numbered as the Board's."""

from collections.abc import Collection

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.panels.board import narrowed_to
from campaign.hall.live.state import EVERY_BOUT, CampaignState
from campaign.views.access import Access
from jousts.models import Joust
from jousts.rules.queue import Fate


def needs(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: _needs(state, narrowed_to(state, number)) for number in numbers}


def _needs(state: CampaignState, only: Joust | None) -> Context:
    riding = [b for b in state.bouts if not b.result and (not only or b.joust_id == only.pk)]
    bouts = [shown for shown in map(state.display, riding) if shown.appeals or shown.unconfirmed]
    declined = [
        matchup
        for matchup in state.queue.matchups.values()
        if matchup.fate is Fate.DECLINED and (not only or matchup.challenge.joust_id == only.pk)
    ]
    return {"bouts": bouts, "declined": declined, "count": len(bouts) + len(declined)}


PANELS = [Panel("needs", Access.STAFF, needs, EVERY_BOUT | {Aspect.BOUTS, Aspect.QUEUE})]
