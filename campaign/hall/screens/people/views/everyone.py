from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.forms.purses import AwardForm, ControlGiftForm
from campaign.hall.live.hub import hub
from campaign.hall.screens.people import roll
from campaign.models import Player
from campaign.rules.tokens import Tokens
from campaign.services import standings
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_referee
from campaign.views.responses import address, page


@for_referee
@require_safe
def people(request: Visit, part: str = "purses") -> HttpResponse:
    """`part` is the one that its address opens: the purses, the muster or the cast."""
    campaign, state = request.campaign, hub.state(request.campaign)
    if campaign.is_tourney:
        return redirect(address(campaign, "riders"))
    is_cast = part == "cast"
    return page(
        request,
        "hall/people/page.html",
        part=part,
        today=state.today,
        households=roll.households(state, with_secrets=part == "muster", with_retired=is_cast),
        alliances=[
            (alliance, state.holdings[alliance.purse_id])
            for alliance in state.cast.alliances.values()
            if is_cast or not alliance.retired
        ],
        neutral_lands=campaign.regions.filter(home=None),
        form=AwardForm(campaign),
        gift_form=ControlGiftForm(campaign, auto_id="gift_%s"),
    )


@for_referee
@require_safe
def find(request: Visit) -> HttpResponse:
    """Every name at once. The browser narrows them as Control types."""
    cast = Cast(request.campaign)
    lands = [(land.region, cast.seat(land.holder_id)) for land in cast.lands.values()]
    return page(request, "hall/people/names.html", cast=cast, lands=lands)


@for_referee
@require_safe
def preview(request: Visit) -> HttpResponse:
    """Who is ticked, and what each button would leave them, while the form is still being typed."""
    form = AwardForm(request.campaign, request.GET)
    form.is_valid()
    renown, infamy = form.counted("renown"), form.counted("infamy")
    amount, owners = Tokens(renown or 0, infamy or 0), form.cleaned_data["owners"]
    held = standings.holdings(request.campaign, [owner.purse_id for owner in owners])
    seats = form.cast.only(owner.pk for owner in owners if isinstance(owner, Player))
    ticked = []
    for owner in owners:
        now = held[owner.purse_id].to_hand
        ticked.append(
            {
                "name": seats[owner.pk] if isinstance(owner, Player) else owner,
                "now": now,
                "awarded": now + amount,
                "removed": now - amount if now.covers(amount) else None,
                "counted": now.recounted(renown, infamy),
            }
        )
    return page(request, "hall/people/ticked.html", ticked=ticked)
