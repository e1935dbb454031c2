"""A battle's order: taking it, changing it, and calling it off."""

from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.orders import OrderForm, PlanForm
from campaign.hall.daybreak import edits
from campaign.hall.screens.battles.views.table import find_battle
from campaign.rules.dispatches import Sort
from campaign.services.battlefield import orders
from campaign.services.battlefield.state import Battlefield
from campaign.views.access import Visit, for_referee
from campaign.views.proposals import being_edited
from campaign.views.responses import address, done, done_quietly, go, read_back
from jousts.services import land


@for_referee
@require_POST
def take(request: Visit) -> HttpResponse:
    """From paper, or from a phone as Control has edited it."""
    battlefield, proposal = Battlefield.of(request.campaign), being_edited(request, Sort.ORDER)
    said = valid(form := OrderForm(request.campaign, request.POST))
    if proposal:
        proposal = replace(proposal, changes=edits.to_order(battlefield, proposal.dispatch, form))
    action = orders.order(
        request.actor,
        form.plan(),
        players=said["players"],
        banners=said["banners"],
        expected=said["expected"],
        cautions=land.staked_regions(battlefield.today.round),
        proposal=proposal,
    )
    if proposal:
        return go(request, address(request.campaign, "inbox"), action)
    return read_back(request, action)


@for_referee
@require_POST
def amend(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    valid(form := PlanForm(request.campaign, request.POST))
    cautions = land.staked_regions(battle.round)
    orders.amend(request.actor, battle, form.amended(battle.order), cautions=cautions)
    return done_quietly()


@for_referee
@require_POST
def withdraw(request: Visit, pk: int) -> HttpResponse:
    orders.withdraw(request.actor, find_battle(request, pk))
    return done_quietly()


@for_referee
@require_POST
def warn_defender(request: Visit, pk: int) -> HttpResponse:
    return done(request, orders.warn_defender(request.actor, find_battle(request, pk)))
