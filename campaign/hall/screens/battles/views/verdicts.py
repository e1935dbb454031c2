from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import FighterForm
from campaign.forms.verdicts import LateBattleForm, VerdictForm
from campaign.hall.screens.battles.views.table import find_battle
from campaign.rules.refusal import Refusal
from campaign.services.battlefield import aftermath, verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.state import Battlefield
from campaign.services.today import Today
from campaign.views.access import Visit, for_referee, for_staff
from campaign.views.responses import address, done_quietly, go, page


@for_referee
@require_POST
def close(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    fight = Battlefield.of(request.campaign).fights.get(battle.pk)
    valid(form := VerdictForm(request.campaign, fight, request.POST))
    verdicts.close(request.actor, battle, form.spoils())
    return done_quietly()


@for_staff
def enter_late(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method != "POST":
        form = LateBattleForm(campaign, initial={"round": Today.of(campaign).number})
        return page(request, "hall/battles/late.html", form=form)
    said = valid(form := LateBattleForm(campaign, request.POST))
    if not (round_ := campaign.rounds.filter(number=said["round"]).first()):
        raise Refusal(f"Round {said['round']} has not begun.", field="round")
    plan = Plan(said["region"], said["house"])
    action = verdicts.enter_late(request.actor, round_, plan, form.armies(), form.spoils())
    return go(request, address(campaign, "battle", action.about_id))


@for_referee
@require_POST
def hold_captive(request: Visit, pk: int) -> HttpResponse:
    battle, said = find_battle(request, pk), valid(FighterForm(request.campaign, request.POST))
    aftermath.hold_captive(request.actor, battle, said["player"])
    return done_quietly()


@for_referee
@require_POST
def grant_banner(request: Visit, pk: int) -> HttpResponse:
    battle, said = find_battle(request, pk), valid(FighterForm(request.campaign, request.POST))
    aftermath.grant_banner(request.actor, battle, said["player"])
    return done_quietly()
