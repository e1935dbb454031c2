"""Control's announcements, on the phones that they are for."""

from collections import defaultdict
from collections.abc import Collection

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.services import announcements
from campaign.views.access import Access

BULLETINS = {Aspect.PHASE, Aspect.BULLETINS}


def my_bulletins(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    up = announcements.current(state.campaign, state.today)
    told = defaultdict(set)
    for pk, player in up.values_list("pk", "delivery__action__witnesses"):
        told[pk].add(player)
    shown = [
        (one, "you" if one.player_id else announcements.addressee(one, state.cast)) for one in up
    ]
    return {
        pk: {
            "bulletins": tuple(
                (one.action_id, to, one.words)
                for one, to in shown
                if one.is_for_the_hall or pk in told[one.pk]
            )
        }
        for pk in players
    }


PANELS = [
    Panel("my_bulletins", Access.PLAYER, my_bulletins, BULLETINS, is_plain=True),
]
