"""What only Control may see. Templates cover the secrets, since riders can see the laptop."""

from collections.abc import Collection

from campaign.forms.battles import FighterForm, TargetForm, VerdictForm
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.panels import public
from campaign.hall.live.scene import Scene
from campaign.hall.services import phases
from campaign.models import EVERYTHING, Battle
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from campaign.services.actions import latest_about
from campaign.services.battlefield.fights import Fight
from campaign.views.access import Access
from campaign.views.battles import recruits
from jousts.models import Bout, Joust
from jousts.rules.backing import Backing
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
        "fights": list(scene.field.fights.values()),
        "duels": scene.duels,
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
        "backings": list(Backing),
        "open": [card for card in scene.cards.values() if card.is_open],
    }


def table(scene: Scene, numbers: Collection[int]) -> dict[int, Context]:
    bouts = Bout.objects.filter(round__campaign=scene.campaign).whole().in_bulk(numbers)
    return {pk: _table(scene, bouts[pk]) if pk in bouts else {} for pk in numbers}


def _table(scene: Scene, bout: Bout) -> Context:
    card = Card.of(bout, scene.roll, bout.joust)
    context = _latest(scene, bout) | {"card": card}
    if card.is_open:
        context["summonses"] = [
            (corner.seat, fight)
            for corner in card.corners
            for fight in scene.field.summonses(corner.seat)
        ]
    if card.cups:
        claims = sealed(bout, card.cups.number)
        order = card.cups.first, card.cups.first.other
        pads = [(card.corners[side], claims[side]) for side in order]
        return context | {"pads": pads, "both_sealed": all(claims)}
    if card.is_open:
        wager = bout.wager
        stakes = wager.challenge, wager.counter or Tokens(wager.challenge.renown)
        context |= {"wager": wager, "turn": card.corners[wager.turn], "backings": list(Backing)}
        try:
            return context | {"prospects": Prospects.of(scene.roll, bout, stakes)}
        except Refusal as refusal:
            return context | {"problem": refusal.sentence}
    return context | {"purses": [scene.holdings[c.seat.purse_id].to_hand for c in card.corners]}


def battle(scene: Scene, numbers: Collection[int]) -> dict[int, Context]:
    found = Battle.objects.filter(round__campaign=scene.campaign).whole().in_bulk(numbers)
    return {pk: _battle(scene, found[pk]) if pk in found else {} for pk in numbers}


def _battle(scene: Scene, battle: Battle) -> Context:
    campaign, field = scene.campaign, scene.field
    context = _latest(scene, battle) | {"today": scene.today}
    if hasattr(battle, "withdrawal"):
        return context
    fight = Fight.of(battle, scene.roll, field.occupied)
    context |= {"fight": fight, "camps": [(camp, None) for camp in fight.sides]}
    if not fight.is_open:
        return context
    order, fighters = fight.order, fight.fighters
    holder = scene.roll.seats.get(scene.roll.lands[order.region_id].holder_id or 0)
    camps = []
    for camp, house in zip(fight.sides, (order.house, holder and holder.house), strict=True):
        free = [
            s
            for s in scene.roll.playing
            if s.pk not in fighters or fighters[s.pk].army is camp.army
        ]
        found = recruits(field, sorted(free, key=lambda seat: seat.house != house), camp.army)
        camps.append((camp, [one for one in found if one.banners or one.seat.pk not in fighters]))
    target = {"region": order.region_id, "house": order.house_id, "table": order.table}
    return context | {
        "camps": camps,
        "target_form": TargetForm(campaign, initial=target),
        "summons_form": FighterForm(campaign),
        "verdict_form": VerdictForm(campaign, fight, initial={"holder": holder and holder.pk}),
    }


def _latest(scene: Scene, thing: Bout | Battle) -> Context:
    standing = scene.campaign.actions.filter(about=thing.subject).standing()
    return {"seen": latest_about(thing), "undo": standing.last()}


PANELS = [
    Panel("battle", Access.STAFF, battle, {EVERYTHING, "battle", "banner", "player", "region"}),
    Panel("desk", Access.STAFF, single(desk)),
    Panel("riders", Access.STAFF, single(riders), {EVERYTHING, "bout", "joust", "player", "purse"}),
    Panel(
        "table",
        Access.STAFF,
        table,
        {EVERYTHING, "joust", "player", "purse", "battle", "region"},
        own=lambda scene, pk: [Bout.subject_for(pk)],
    ),
]
