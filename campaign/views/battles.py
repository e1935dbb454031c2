from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms import battles as forms
from campaign.forms.base import valid
from campaign.forms.edits import only_changed
from campaign.models import Battle
from campaign.rules.battles import Army
from campaign.services import referees, setup
from campaign.services.battlefield import battles, orders
from campaign.services.battlefield.fights import Fight
from campaign.services.battlefield.state import Battlefield, Whereabouts
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.responses import done, done_quietly, page


@dataclass(frozen=True)
class Recruit:
    seat: Seat
    why_not: str
    banners: list[Whereabouts]


def recruits(battlefield: Battlefield, seats: list[Seat], army: Army) -> list[Recruit]:
    """Those who may fight come first. The rest can still be ticked, and overruled."""

    def recruit(seat: Seat) -> Recruit:
        against = (
            battlefield.against_attacking(seat)
            if army is Army.ATTACK
            else seat.if_held("commit banners")
        )
        banners = [b for b in battlefield.banners_of[seat.pk] if b.carrier == seat and b.is_free]
        return Recruit(seat, " ".join(objection.sentence for objection in against), banners)

    return sorted(map(recruit, seats), key=lambda found: bool(found.why_not))


def battlefield_of(request: Visit) -> Battlefield:
    return Battlefield(Cast(request.campaign), Today.of(request.campaign))


def find_battle(request: Visit, pk: int) -> Battle:
    return get_object_or_404(Battle, round__campaign=request.campaign, pk=pk)


@for_staff
def battle_list(request: Visit) -> HttpResponse:
    """This round's orders, and the form for the next one."""
    if request.method == "POST":
        said = valid(forms.OrderForm(request.campaign, request.POST))
        action = orders.order(
            request.actor,
            region=said["region"],
            house=said["house"],
            players=said["players"],
            banners=said["banners"],
            table=said["table"],
        )
        return done(request, action)
    battlefield, form = battlefield_of(request), forms.TargetForm(request.campaign)
    return page(request, "campaign/battles/battle_list.html", battlefield=battlefield, form=form)


@for_staff
def house_troops(request: Visit) -> HttpResponse:
    battlefield, chosen = battlefield_of(request), request.GET.get("house")
    seats = [seat for seat in battlefield.cast.playing if str(seat.house.pk) == chosen]
    found = recruits(battlefield, seats, Army.ATTACK)
    return page(request, "campaign/battles/recruits.html", recruits=found, prefix="order")


@for_staff
@require_POST
def amend(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.TargetForm(request.campaign, request.POST))
    orders.amend(
        request.actor, battle, region=said["region"], house=said["house"], table=said["table"]
    )
    return done_quietly()


@for_staff
@require_POST
def withdraw(request: Visit, pk: int) -> HttpResponse:
    orders.withdraw(request.actor, find_battle(request, pk))
    return done_quietly()


@for_staff
@require_POST
def join(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.JoinForm(request.campaign, request.POST))
    orders.join(
        request.actor, battle, army=said["army"], players=said["players"], banners=said["banners"]
    )
    return done_quietly()


@for_staff
@require_POST
def take_off(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    orders.take_off(request.actor, battle, player=said["player"])
    return done_quietly()


@for_staff
@require_POST
def take_out(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.BannerForm(request.campaign, request.POST))
    orders.take_out(request.actor, battle, banner=said["banner"])
    return done_quietly()


@for_staff
@require_POST
def mark_present(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.PresenceForm(request.campaign, request.POST))
    battles.mark_present(request.actor, battle, player=said["player"], in_person=said["in_person"])
    return done_quietly()


@for_staff
@require_POST
def summon(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    battles.summon(request.actor, battle, player=said["player"])
    return done_quietly()


@for_staff
@require_POST
def allow_bonus(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.FighterForm(request.campaign, request.POST))
    battles.allow_bonus(request.actor, battle, player=said["player"])
    return done_quietly()


@for_staff
@require_POST
def give_initiative(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.InitiativeForm(request.POST))
    battles.give_initiative(request.actor, battle, army=said["army"])
    return done_quietly()


@for_staff
@require_POST
def add_points(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    said = valid(forms.PointsForm(request.POST))
    battles.add_points(
        request.actor, battle, army=said["army"], points=said["points"], reason=said["reason"]
    )
    return done_quietly()


@for_staff
@require_POST
def close(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    form = forms.VerdictForm(
        request.campaign, Fight.of(battle, Cast(request.campaign), {}), request.POST
    )
    said = valid(form)
    battles.close(request.actor, battle, said["victor"], form.renown(), said["holder"])
    return done_quietly()


@for_staff
@require_POST
def rule(request: Visit) -> HttpResponse:
    values = only_changed(valid(forms.BattleRulingsForm(request.POST)), request.POST)
    return done(request, setup.configure(request.actor, request.campaign, values))


@for_staff
@require_POST
def take_over(request: Visit, pk: int) -> HttpResponse:
    referees.take_over(request.actor, find_battle(request, pk))
    return done_quietly()
