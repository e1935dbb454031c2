"""What only Control may see. Templates cover the secrets, since riders can see the laptop."""

from collections.abc import Collection

from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.panels import public
from campaign.hall.live.scene import Scene
from campaign.hall.services import phases
from campaign.models import EVERYTHING
from campaign.rules.refusal import Objection
from campaign.rules.tokens import Tokens
from campaign.services import history
from campaign.services.actions import latest_about
from campaign.views.access import Access
from jousts.models import Bout, Joust
from jousts.services.cup_state import sealed
from jousts.views.cards import Card
from jousts.views.prospects import Prospects
from jousts.views.scrolls import Scroll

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
        "undo_from": history.undo_horizon(campaign),
        "latest": campaign.actions.select_related("undone_by").reverse()[:LATEST_SHOWN],
    }


def riders(scene: Scene) -> Context:
    """Those who may ride, joust by joust, and then everyone else with why not."""
    lists = scene.lists
    groups: dict[Joust | None, list[Context]] = {joust: [] for joust in (*lists.jousts, None)}
    for seat in scene.roll.playing:
        why_not = next(lists.against_riding(seat), None)
        groups[None if why_not else lists.joust_of[seat.pk]].append(
            {
                "seat": seat,
                "purse": scene.holdings[seat.purse_id].to_hand,
                "why_not": why_not,
                "is_barred": why_not and not isinstance(why_not, Objection),
            }
        )
    groups[None].sort(key=lambda rider: rider["seat"].pk not in lists.joust_of)
    return {
        "today": scene.today,
        "groups": groups,
        "open": [card for card in scene.cards.values() if card.is_open],
    }


def table(scene: Scene, numbers: Collection[int]) -> dict[int, Context]:
    bouts = Bout.objects.filter(round__campaign=scene.campaign).whole().in_bulk(numbers)
    return {pk: _table(scene, bouts[pk]) if pk in bouts else {} for pk in numbers}


def _table(scene: Scene, bout: Bout) -> Context:
    seats = scene.roll.only(bout.player_ids)
    card = Card.of(bout, seats, bout.joust)
    context = {
        "card": card,
        "seen": latest_about(bout),
        "undo": scene.campaign.actions.filter(about=bout.subject).standing().last(),
    }
    if card.cups:
        claims = sealed(bout, card.cups.number)
        order = card.cups.first, card.cups.first.other
        pads = [(card.corners[side], claims[side]) for side in order]
        return context | {"pads": pads, "both_sealed": all(claims)}
    if card.is_open:
        wager = bout.wager
        stakes = wager.challenge, wager.counter or Tokens(wager.challenge.renown)
        return context | {
            "wager": wager,
            "turn": card.corners[wager.turn],
            "prospects": Prospects.of(scene.campaign, bout, seats, stakes),
        }
    return context | {"purses": [scene.holdings[c.seat.purse_id].to_hand for c in card.corners]}


PANELS = [
    Panel("desk", Access.CONTROL, single(desk)),
    Panel(
        "riders", Access.CONTROL, single(riders), {EVERYTHING, "bout", "joust", "player", "purse"}
    ),
    Panel(
        "table",
        Access.CONTROL,
        table,
        {"joust", "player", "purse"},
        own=lambda scene, pk: [Bout.subject_for(pk)],
    ),
]
