"""The Act tab. No page or refusal here rests on anyone else's secret (J8)."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.forms.dispatches import NoteForm, content_of
from campaign.forms.orders import OrderForm
from campaign.forms.purses import GiftForm
from campaign.hall.daybreak.forms import OwnPapersForm
from campaign.hall.daybreak.travel import travel
from campaign.hall.live.hub import hub
from campaign.hall.screens.shared.loans import loans
from campaign.rules.battles import Army
from campaign.rules.dispatches import MAX_A_ROUND, MAX_NOTE_LENGTH, Sort
from campaign.rules.refusal import Refusal
from campaign.services import dispatches
from campaign.services.battlefield.recruits import recruit
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_player
from campaign.views.responses import address, done, go, page
from jousts.forms.jousts import JoustForm


@for_player
@require_safe
def act(request: Visit) -> HttpResponse:
    battlefield = hub.state(request.campaign).battlefield
    today, seat = battlefield.today, battlefield.cast.seats[request.player.pk]
    lord, gift_form = battlefield.lord(seat), GiftForm(request.campaign, auto_id="gift_%s")
    gift_form.cast, gift_form.giver_id = battlefield.cast, seat.pk
    return page(
        request,
        "hall/phone/act.html",
        today=today,
        barred=lord.barred,
        may_travel=today.keeps_secrets and not lord.barred,
        may_order=today.keeps_secrets and not lord.held,
        papers_form=OwnPapersForm(request.campaign),
        gift_form=gift_form,
        note_form=NoteForm(),
        most={"letters": MAX_NOTE_LENGTH, "notes": MAX_A_ROUND},
        **loans(battlefield, seat, sees_secrets=False),
    )


@for_player
@require_safe
def choose_papers(request: Visit) -> HttpResponse:
    """On a page of its own, so that Act stays light."""
    return page(request, "hall/phone/send_papers.html", form=OwnPapersForm(request.campaign))


@for_player
@require_POST
def papers(request: Visit) -> HttpResponse:
    said = valid(OwnPapersForm(request.campaign, request.POST))
    return done(request, travel(request.actor, request.player, said["destination"]))


@for_player
@require_POST
def note(request: Visit) -> HttpResponse:
    words = valid(NoteForm(request.POST))["words"]
    return done(
        request, dispatches.send(request.actor, request.player, Sort.NOTE, {"words": words})
    )


@for_player
def order(request: Visit) -> HttpResponse:
    battlefield = Battlefield.of(request.campaign)
    me = recruit(battlefield, battlefield.cast.seats[request.player.pk], Army.ATTACK)
    if request.method != "POST":
        others = [seat for seat in battlefield.cast.playing if seat != me.seat]
        others.sort(key=lambda seat: seat.house != me.seat.house)
        # With borders, an order needs a base, and the likeliest is where they are.
        base = battlefield.places.get(me.seat.pk) if battlefield.cast.borders else None
        form = OrderForm(request.campaign, initial={"base": base})
        return page(request, "hall/phone/send_order.html", form=form, me=me, others=others)
    posted = request.POST.copy()
    posted["house"] = str(me.seat.house.pk)
    said = valid(form := OrderForm(request.campaign, posted))
    if not said["players"]:
        raise Refusal("Say who attacks.", field="players")
    if not set(said["banners"]) <= {banner.banner for banner in me.usable}:
        raise Refusal("Name only banners that you have, and may attack with.", clause="B6")
    return _sent(request, Sort.ORDER, content_of(form))


@for_player
def joust(request: Visit) -> HttpResponse:
    house = Cast(request.campaign).seats[request.player.pk].house
    form = JoustForm(
        request.campaign, house, request.POST if request.method == "POST" else None, was=None
    )
    if not form.is_bound:
        return page(request, "hall/phone/send_joust.html", form=form)
    form.terms(valid(form)).check()
    return _sent(request, Sort.JOUST, content_of(form) | {"house": [str(house.pk)]})


def _sent(request: Visit, sort: Sort, content: dict[str, list[str]]) -> HttpResponse:
    action = dispatches.send(request.actor, request.player, sort, content)
    return go(request, address(request.campaign, "send"), action.sentence)
