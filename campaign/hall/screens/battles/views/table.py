"""What is recorded at a battle's table, before its verdict."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms import battles as forms
from campaign.forms.base import valid
from campaign.models import Battle
from campaign.services import referees
from campaign.services.battlefield import battles, orders, sides
from campaign.services.battlefield.recruits import reserves
from campaign.services.battlefield.state import Battlefield
from campaign.views.access import Visit, for_referee
from campaign.views.responses import done_quietly, page


def find_battle(request: Visit, pk: int) -> Battle:
    return get_object_or_404(Battle, round__campaign=request.campaign, pk=pk)


@for_referee
def list_reserves(request: Visit, pk: int) -> HttpResponse:
    battle, battlefield = find_battle(request, pk), Battlefield.of(request.campaign)
    army = valid(forms.ArmyForm(request.GET))["army"]
    fight = battlefield.fights.get(battle.pk)
    found = reserves(battlefield, fight, army) if fight else []
    return page(request, "hall/battles/recruits.html", recruits=found, prefix=army.label)


@for_referee
@require_POST
def join(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.JoinForm(request.campaign, request.POST))
    sides.join(
        request.actor, battle, army=said["army"], players=said["players"], banners=said["banners"]
    )
    return done_quietly()


@for_referee
@require_POST
def take_off(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    sides.take_off(request.actor, battle, player=said["player"])
    return done_quietly()


@for_referee
@require_POST
def take_out(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.BannerForm(request.campaign, request.POST))
    sides.take_out(request.actor, battle, banner=said["banner"])
    return done_quietly()


@for_referee
@require_POST
def mark_present(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.PresenceForm(request.campaign, request.POST))
    battles.mark_present(request.actor, battle, player=said["player"], in_person=said["in_person"])
    return done_quietly()


@for_referee
@require_POST
def summon(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    battles.summon(request.actor, battle, player=said["player"])
    return done_quietly()


@for_referee
@require_POST
def allow_bonus(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    battles.allow_bonus(request.actor, battle, player=said["player"])
    return done_quietly()


@for_referee
@require_POST
def give_initiative(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.InitiativeForm(request.POST))
    battles.give_initiative(request.actor, battle, army=said["army"])
    return done_quietly()


@for_referee
@require_POST
def add_points(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.PointsForm(request.POST))
    battles.add_points(
        request.actor, battle, army=said["army"], points=said["points"], reason=said["reason"]
    )
    return done_quietly()


@for_referee
@require_POST
def mark_came(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.CameForm(request.campaign, request.POST))
    battles.mark_came(request.actor, battle, list(said["players"]), came=said["came"])
    return done_quietly()


@for_referee
@require_POST
def infiltrate(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.InfiltrationForm(request.POST))
    orders.infiltrate(request.actor, battle, is_infiltrating=said["is_infiltrating"])
    return done_quietly()


@for_referee
@require_POST
def count_objectives(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    orders.count_objectives(
        request.actor, battle, valid(forms.ObjectivesForm(request.POST))["further"]
    )
    return done_quietly()


@for_referee
@require_POST
def reveal(request: Visit, pk: int) -> HttpResponse:
    battles.reveal(request.actor, find_battle(request, pk))
    return done_quietly()


@for_referee
@require_POST
def take_over(request: Visit, pk: int) -> HttpResponse:
    referees.take_over(request.actor, find_battle(request, pk))
    return done_quietly()
