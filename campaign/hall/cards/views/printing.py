"""What players' cards carry besides the player: the address, and the hall's Wi-Fi."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.cards import printing
from campaign.hall.cards.forms import AddressForm, PrintedForm, WifiForm
from campaign.views.access import Visit, for_control
from campaign.views.addresses import hall_url, network_urls
from campaign.views.responses import done, done_quietly


@for_control
@require_POST
def set_wifi(request: Visit) -> HttpResponse:
    said = valid(WifiForm(request.POST))
    return done(request, printing.set_wifi(request.actor, said["wifi_name"], said["wifi_password"]))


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
