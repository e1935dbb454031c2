"""Control's announcements, on the Desk and on the phones that they are for."""

from collections import defaultdict
from collections.abc import Collection

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.services import announcements
from campaign.views.access import Access

BULLETINS = {Aspect.PHASE, Aspect.BULLETINS}


def every_bulletin(state: CampaignState) -> Context:
    up = announcements.current(state.campaign, state.today)
    waiting = announcements.waiting(state.campaign)
    return {
        "bulletins": [
            (bulletin, announcements.addressee(bulletin, state.cast), is_waiting)
            for bulletins, is_waiting in ((up, False), (waiting, True))
            for bulletin in bulletins.select_related("action")
        ]
    }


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
    Panel("every_bulletin", Access.STAFF, single(every_bulletin), BULLETINS),
    Panel("my_bulletins", Access.PLAYER, my_bulletins, BULLETINS, is_plain=True),
]
