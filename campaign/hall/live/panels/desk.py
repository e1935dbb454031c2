"""Control's desk. Its template covers the secrets, since players can see the laptop."""

from campaign.hall import phases
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.panels import public
from campaign.hall.live.scene import Scene
from campaign.services import history
from campaign.views.access import Access
from jousts.display.proclamations import Scroll
from jousts.models import Joust

LATEST_SHOWN = 6


def desk(scene: Scene) -> Context:
    campaign, today, roll = scene.campaign, scene.today, scene.roll
    drafts = Joust.objects.filter(campaign=campaign).drafts().whole()
    return public.clock(scene) | {
        "following": phases.following(today),
        "is_last": phases.is_last_phase(today, campaign.planned_rounds),
        "roll": roll,
        "jousts": [
            (Scroll.of(joust, roll), [roll.seats[pk] for pk in joust.jouster_ids])
            for joust in scene.lists.jousts
        ],
        "drafts": [Scroll.of(joust, roll) for joust in drafts],
        "open": [card for card in scene.cards.values() if card.is_open],
        "fights": list(scene.field.fights.values()),
        "duels": scene.duels,
        "undo_from": history.undo_horizon(campaign),
        "latest": campaign.actions.select_related("undone_by").reverse()[:LATEST_SHOWN],
    }


PANELS = [Panel("desk", Access.STAFF, single(desk))]
