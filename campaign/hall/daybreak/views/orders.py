from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.dispatches import as_posted
from campaign.forms.orders import OrderForm, PlanForm
from campaign.hall.daybreak import edits, inbox
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.services.battlefield import orders
from campaign.services.battlefield.recruits import recruits
from campaign.services.battlefield.state import Battlefield
from campaign.services.dispatches import Proposal
from campaign.views.access import Visit, for_staff
from campaign.views.battles import battlefield_of, find_battle
from campaign.views.proposals import being_edited
from campaign.views.responses import address, done, done_quietly, go, page
from jousts.services import land


@for_staff
def battle_list(request: Visit) -> HttpResponse:
    """This round's orders, and the form for the next one."""
    battlefield, proposal = battlefield_of(request), being_edited(request, Sort.ORDER)
    if request.method == "POST":
        said = valid(form := OrderForm(request.campaign, request.POST))
        if proposal:
            changes = edits.to_order(battlefield, proposal.dispatch, form)
            proposal = replace(proposal, changes=changes)
        action = orders.order(
            request.actor,
            form.plan(),
            players=said["players"],
            banners=said["banners"],
            expected=said["expected"],
            cautions=land.staked_regions(battlefield.today.round),
            proposal=proposal,
        )
        return (
            go(request, address(request.campaign, "inbox"), action)
            if proposal
            else done(request, action)
        )
    return page(
        request,
        "hall/daybreak/orders.html",
        battlefield=battlefield,
        form=_filled_in(battlefield, proposal) if proposal else OrderForm(request.campaign),
        recruits=recruits(battlefield, battlefield.cast.playing, Army.ATTACK),
        proposal=proposal,
    )


@for_staff
@require_POST
def amend(request: Visit, pk: int) -> HttpResponse:
    battle = find_battle(request, pk)
    valid(form := PlanForm(request.campaign, request.POST))
    cautions = land.staked_regions(battle.round)
    orders.amend(request.actor, battle, form.amended(battle.order), cautions=cautions)
    return done_quietly()


def _filled_in(battlefield: Battlefield, proposal: Proposal) -> OrderForm:
    campaign, dispatch = battlefield.cast.campaign, proposal.dispatch
    posted, form = as_posted(dispatch), inbox.order_form(campaign, dispatch)
    if form.is_valid():
        for name, rows in vars(inbox.troops_of(battlefield, dispatch, form)).items():
            posted.setlist(name, [str(row.pk) for row in rows])
    return OrderForm(campaign, posted)
