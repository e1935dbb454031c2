from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import tokens, valid
from campaign.forms.purses import AwardForm, ControlGiftForm
from campaign.models import Player
from campaign.rules.tokens import Tokens
from campaign.services import awards, gifts, standings
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_staff
from campaign.views.responses import done, page


@for_staff
def purses(request: Visit) -> HttpResponse:
    campaign = request.campaign
    cast, held = Cast(campaign), standings.holdings(campaign)
    groups = {
        "players": [(seat, held[seat.purse_id]) for seat in cast.playing],
        "houses": [(h, held[h.purse_id]) for h in cast.houses.values() if not h.retired],
        "alliances": [(a, held[a.purse_id]) for a in cast.alliances.values() if not a.retired],
    }
    gift_form = ControlGiftForm(campaign, auto_id="gift_%s")
    return page(
        request, "campaign/purses.html", groups=groups, form=AwardForm(campaign), gift=gift_form
    )


@for_staff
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
    return page(request, "campaign/parts/ticked.html", ticked=ticked)


@for_staff
@require_POST
def award(request: Visit) -> HttpResponse:
    asked = valid(form := AwardForm(request.campaign, request.POST))
    owners, amount, reason = asked["owners"], tokens(asked), asked["reason"]
    by, round_number = request.actor, asked["round"]
    if asked["deed"] == "count":
        renown, infamy = form.counted("renown"), form.counted("infamy")
        return done(request, awards.count(by, owners[0], renown, infamy, reason, round_number))
    service = awards.award if asked["deed"] == "award" else awards.remove
    return done(request, service(by, owners, amount, reason, round_number))


@for_staff
@require_POST
def record_gift(request: Visit) -> HttpResponse:
    gift = valid(ControlGiftForm(request.campaign, request.POST))
    action = gifts.give(
        request.actor, gift["giver"], gift["receiver"], tokens(gift), gift["words"], gift["round"]
    )
    return done(request, action)
