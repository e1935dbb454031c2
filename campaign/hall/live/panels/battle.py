"""One battle, for Control."""

from collections.abc import Collection

from campaign.forms.battles import FighterForm, TargetForm, VerdictForm
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.panels.latest import latest
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.models import Battle
from campaign.services.battlefield.fights import Fight
from campaign.views.access import Access
from campaign.views.battles import recruits


def battle(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    found = Battle.objects.filter(round__campaign=state.campaign).whole().in_bulk(numbers)
    return {pk: _battle(state, found[pk]) if pk in found else {} for pk in numbers}


def _battle(state: CampaignState, battle: Battle) -> Context:
    campaign, battlefield = state.campaign, state.battlefield
    context = latest(state, battle) | {"today": state.today}
    if hasattr(battle, "withdrawal"):
        return context
    fight = Fight.of(battle, state.cast, battlefield.occupied)
    context |= {"fight": fight, "camps": [(camp, None) for camp in fight.sides]}
    if not fight.is_open:
        return context
    order, fighters = fight.order, fight.fighters
    holder = state.cast.seats.get(state.cast.lands[order.region_id].holder_id or 0)
    camps = []
    for camp, house in zip(fight.sides, (order.house, holder and holder.house), strict=True):
        free = [
            s
            for s in state.cast.playing
            if s.pk not in fighters or fighters[s.pk].army is camp.army
        ]
        found = recruits(battlefield, sorted(free, key=lambda seat: seat.house != house), camp.army)
        camps.append((camp, [one for one in found if one.banners or one.seat.pk not in fighters]))
    target = {"region": order.region_id, "house": order.house_id, "table": order.table}
    return context | {
        "camps": camps,
        "target_form": TargetForm(campaign, initial=target),
        "summons_form": FighterForm(campaign),
        "verdict_form": VerdictForm(campaign, fight, initial={"holder": holder and holder.pk}),
    }


PANELS = [
    Panel("battle", Access.STAFF, battle, BATTLEFIELD | {Aspect.REFEREES}),
]
