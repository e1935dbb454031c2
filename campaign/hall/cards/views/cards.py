"""Players' cards, and the address that they carry."""

from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.cards import printing
from campaign.hall.cards.forms import AddressForm, CardsForm, PrintedForm
from campaign.models import Player
from campaign.services.cast import Seat
from campaign.templatetags import marks
from campaign.views.access import Visit, for_control
from campaign.views.addresses import hall_url, network_urls
from campaign.views.responses import done, done_quietly, page

CARDS_A_SHEET = 8
# In letters. A card with more is set in smaller type, so that its sheet still fits the paper.
ROOM_FOR_NAMES = 55

# A thousand QR codes take seconds to draw, and this page is fetched again at every action.
_qr = lru_cache(maxsize=5000)(marks.qr)


@for_control
def sheets(request: Visit) -> HttpResponse:
    form = CardsForm(request.campaign, request.GET)
    seats, here = form.seats(), hall_url(request)
    url = "" if form.cleaned_data.get("code_only") else here
    players = request.campaign.players.in_bulk()
    deck = [_card(seat, players[seat.pk], url) for seat in seats]
    return page(
        request,
        "hall/cards/cards.html",
        form=form,
        sheets=[deck[n : n + CARDS_A_SHEET] for n in range(0, len(deck), CARDS_A_SHEET)],
        count=len(deck),
        everyone=len(deck) == len(form.cast.playing),
        url=url,
        hall_url=here,
        address_form=address_form(request),
    )


@for_control
@require_POST
def choose_address(request: Visit) -> HttpResponse:
    chosen = valid(AddressForm(network_urls(request), request.POST))["address"]
    return done(request, printing.choose_address(request.actor, chosen))


@for_control
@require_POST
def note_printing(request: Visit) -> HttpResponse:
    printed = valid(PrintedForm(request.POST))
    if printing.is_news(request.campaign, printed["address"], everyone=printed["everyone"]):
        printing.note_printing(request.actor, printed["address"])
    return done_quietly()


def address_form(request: Visit) -> AddressForm | None:
    """Only when there is a choice to make."""
    urls = network_urls(request)
    return AddressForm(urls, current=hall_url(request)) if len(urls) > 1 else None


def _card(seat: Seat, player: Player, url: str) -> dict[str, Any]:
    qr = _qr(url + reverse("link", args=[player.link])) if url else ""
    is_wordy = len(seat.name + seat.house.name + seat.person) > ROOM_FOR_NAMES
    return {"seat": seat, "code": player.code, "qr": qr, "is_wordy": is_wordy}
