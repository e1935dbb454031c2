"""Who may ride, for Control to open a bout."""

from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.scene import Scene
from campaign.rules.refusal import Objection
from campaign.views.access import Access
from jousts.models import Joust
from jousts.rules.backing import Backing
from jousts.services.riders import Jouster


def riders(scene: Scene) -> Context:
    """Those who may ride, joust by joust, and then everyone else with why not."""
    lists = scene.lists
    groups: dict[Joust | None, list[Context]] = {joust: [] for joust in (*lists.jousts, None)}
    for seat in scene.roll.playing:
        rider = {"seat": seat, "purse": scene.holdings[seat.purse_id].to_hand} | _hindrance(
            scene, seat
        )
        groups[None if rider["why_not"] else lists.joust_of[seat.pk]].append(rider)
    groups[None].sort(key=lambda rider: rider["seat"].pk not in lists.joust_of)
    npcs = [
        {"npc": npc} | _hindrance(scene, npc) for npc in scene.campaign.npcs.filter(retired=False)
    ]
    return {
        "npcs": npcs,
        "today": scene.today,
        "groups": groups,
        "backings": list(Backing),
        "open": [card for card in scene.cards.values() if card.is_open],
    }


def _hindrance(scene: Scene, rider: Jouster) -> Context:
    why_not = next(scene.lists.against_riding(rider), None)
    return {"why_not": why_not, "is_barred": why_not and not isinstance(why_not, Objection)}


PANELS = [
    Panel("riders", Access.STAFF, single(riders)),
]
