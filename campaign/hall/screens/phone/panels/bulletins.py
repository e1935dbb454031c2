"""Control's announcements, on the phones that they are for."""

from collections.abc import Collection

from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import BULLETINS, CampaignState
from campaign.services import announcements
from campaign.views.access import Access


def my_bulletins(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    return {pk: {"bulletins": _told_to(state, pk)} for pk in players}


def _told_to(state: CampaignState, player_id: int) -> tuple[tuple[int, str, str], ...]:
    return tuple(
        (
            one.action_id,
            "you" if one.player_id else announcements.addressee(one, state.cast),
            one.words,
        )
        for one, told in state.bulletins.items()
        if one.is_for_the_hall or player_id in told
    )


PANELS = [Panel("my_bulletins", Access.PLAYER, my_bulletins, BULLETINS, is_plain=True)]
