"""One battle, for Control."""

from collections.abc import Collection

from campaign.forms.battles import FighterForm
from campaign.forms.orders import PlanForm
from campaign.forms.verdicts import VerdictForm
from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel, register
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.hall.screens.shared.latest import latest
from campaign.models import Battle, Player, Settlement
from campaign.rules.battles import Army
from campaign.services.battlefield import aftermath, orders, spoils
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.recruits import Recruit, expected, likely_reserves
from campaign.services.battlefield.state import Whereabouts
from campaign.views.access import Access
from jousts.services import land


def battle(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    found = Battle.objects.filter(round__campaign=state.campaign).whole().in_bulk(numbers)
    return {pk: _battle(state, found[pk]) if pk in found else {} for pk in numbers}


def _battle(state: CampaignState, battle: Battle) -> Context:
    context = latest(battle) | {"today": state.today}
    if hasattr(battle, "withdrawal"):
        return context | {"called_off": battle.order}
    fight = state.battlefield.fight_of(battle)
    context |= {"fight": fight, "camps": [(camp, None) for camp in fight.sides]}
    if (result := battle.result) is None:
        return context | _open(state, fight)
    return context | {"result": result} | ({} if result.is_void else _closed(state, fight, result))


def _open(state: CampaignState, fight: Fight) -> Context:
    campaign, seats = state.campaign, [fighter.seat for fighter in fight.fighters.values()]
    cautions = land.staked_regions(state.today.round)
    doubts = orders.doubts(state.battlefield, Plan.of(fight.order), cautions, besides=fight)
    offers = []
    for usual, words in spoils.likely(fight, state.cast):
        filled_in, ids = VerdictForm.filled_in(usual), f"{usual.victor.label}_%s"
        offers.append((usual, words, VerdictForm(campaign, fight, initial=filled_in, auto_id=ids)))
    reserves = [likely_reserves(state.battlefield, fight, army) for army in Army]
    supporters = expected(state.battlefield, fight)
    holder_id = state.cast.lands[fight.order.region_id].holder_id
    return {
        "is_warned": state.today.keeps_secrets and orders.is_warned_of(fight, holder_id),
        "expected": supporters,
        "may_all_come": [one for one in supporters if not one.why_not],
        "camps": list(zip(fight.sides, reserves, strict=True)),
        "warnings": [*doubts, *(f"{seat} is held ({seat.held})." for seat in seats if seat.held)],
        "left_out": _own_banner(fight, reserves[Army.DEFENCE]),
        "still_to_come": [fighter for fighter in fight.summoned if not fighter.came],
        "absent": [fighter for fighter in fight.summoned if fighter.came is False],
        "offers": offers,
        "advised": spoils.advised(fight),
        "plan_form": PlanForm(campaign, initial=PlanForm.as_written(fight.order)),
        "summons_form": FighterForm(campaign),
    }


def _own_banner(fight: Fight, reserves: list[Recruit]) -> Whereabouts | None:
    """The region's, if it was taken out, or is with someone who could still bring it."""
    usable = (one for recruit in reserves for one in recruit.usable)
    return next((one for one in usable if one.banner.region_id == fight.order.region_id), None)


def _closed(state: CampaignState, fight: Fight, result: Settlement) -> Context:
    cast, awarded = state.cast, spoils.awarded(fight, result, state.cast)
    held_now_by = cast.lands[fight.order.region_id].holder_id
    return {
        "holder": cast.seat(awarded.holder_id),
        "was_taken": awarded.holder_id != spoils.holder_before(fight, cast),
        "has_moved_since": held_now_by != awarded.holder_id,
        "holder_now": cast.seat(held_now_by),
        "objectives": spoils.objectives_told(fight.order, result),
        "captives": aftermath.captives(state.battlefield, fight),
        "landless": aftermath.landless(state.battlefield, fight),
        "earned": sorted((str(cast.seats[pk]), renown) for pk, renown in awarded.renown.items()),
    }


def _if_a_stake_changed(state: CampaignState, changes: Changes) -> Collection[int]:
    """A bout that opens or ends names its riders, and may stake the target."""
    return state.battlefield.fights if changes.ids(Player) else ()


register(
    "battles",
    Panel("battle", Access.REFEREE, battle, BATTLEFIELD | {Aspect.REFEREES}, _if_a_stake_changed),
)
