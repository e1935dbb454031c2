from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.verdicts import LateBattleForm, VerdictForm
from campaign.models import Battle
from campaign.rules.refusal import Refusal
from campaign.services.battlefield import verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.cast import Seat
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.battles import battlefield_of, find_battle
from campaign.views.responses import address, done_quietly, go, page


@for_staff
@require_POST
def close(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    valid(form := VerdictForm(request.campaign, _fighters(request, battle), request.POST))
    verdicts.close(request.actor, battle, form.spoils())
    return done_quietly()


@for_staff
def enter_late(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method != "POST":
        form = LateBattleForm(campaign, initial={"round": Today.of(campaign).number})
        return page(request, "campaign/battles/late.html", form=form)
    said = valid(form := LateBattleForm(campaign, request.POST))
    if not (round_ := campaign.rounds.filter(number=said["round"]).first()):
        raise Refusal(f"Round {said['round']} has not begun.", field="round")
    plan = Plan(said["region"], said["house"])
    action = verdicts.enter_late(request.actor, round_, plan, form.armies(), form.spoils())
    return go(request, address(campaign, "battle", action.about_id))


def _fighters(request: Visit, battle: Battle) -> list[Seat]:
    fight = battlefield_of(request).fights.get(battle.pk)
    return [fighter.seat for fighter in fight.fighters.values()] if fight else []
