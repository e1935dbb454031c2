"""How many lines the Chronicle has for a reader. The browser offers those that are new."""

from collections.abc import Collection

from campaign.hall.chronicle.line_counts import lines_seen_by
from campaign.hall.live.panel import Context, Panel, register, single
from campaign.hall.live.state import CampaignState
from campaign.views.access import Access


def line_count(state: CampaignState) -> Context:
    """Staff read every action."""
    return {"count": state.campaign.revision}


def my_line_count(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    return {pk: {"count": count} for pk, count in lines_seen_by(state.campaign, players).items()}


register(
    "chronicle",
    Panel("line_count", Access.STAFF, single(line_count)),
    Panel("my_line_count", Access.PLAYER, my_line_count, is_plain=True),
)
