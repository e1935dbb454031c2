from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.forms.purses import AwardForm, ControlGiftForm
from campaign.services import awards, standings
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
@require_POST
def award(request: Visit) -> HttpResponse:
    asked = valid(AwardForm(request.campaign, request.POST))
    owners, amount, reason = asked["owners"], tokens(asked), asked["reason"]
    if asked["deed"] == "count":
        return done(request, awards.count(request.actor, owners[0], amount, reason))
    service = awards.award if asked["deed"] == "award" else awards.remove
    return done(request, service(request.actor, owners, amount, reason))


@for_staff
@require_POST
def record_gift(request: Visit) -> HttpResponse:
    gift = valid(ControlGiftForm(request.campaign, request.POST))
    return done(request, awards.give(request.actor, gift["giver"], gift["receiver"], tokens(gift)))
