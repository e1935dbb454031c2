from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.forms.purses import AwardForm, ControlGiftForm, GiftForm
from campaign.services import awards, gifts
from campaign.views.access import Visit, for_player, for_referee, for_staff
from campaign.views.responses import done


@for_referee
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


@for_player
@require_POST
def give(request: Visit) -> HttpResponse:
    gift = valid(GiftForm(request.campaign, request.POST))
    action = gifts.give(
        request.actor, request.player, gift["receiver"], tokens(gift), gift["words"]
    )
    return done(request, action)
