from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.hall.cards.forms import WifiForm
from campaign.hall.cards.views.printing import address_form
from campaign.hall.screens.pack import cards
from campaign.hall.screens.pack.balances import balances
from campaign.hall.screens.pack.forms import PackForm, PackPart
from campaign.hall.screens.pack.primer import Primer
from campaign.rules.wording import counted
from campaign.views.access import Visit, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import page
from jousts.display.how_to_joust import explained


@for_staff
@require_safe
def print_page(request: Visit) -> HttpResponse:
    # A card signs in as its player, and has the Wi-Fi's password, so only Control sees one.
    campaign, offers_cards = request.campaign, request.visitor.is_control
    form = PackForm(campaign, request.GET, offers_cards=offers_cards)
    return page(
        request,
        "hall/pack/page.html",
        form=form,
        offers_cards=offers_cards,
        **(_cards(request, form) if offers_cards else {}),
        primer=Primer.of(campaign),
        primers=range(form.copies(PackPart.PRIMER, "primers")),
        **explained(campaign),
        briefings=range(form.copies(PackPart.BRIEFING, "briefings")),
        slip_sheets=form.slip_sheets(),
        balances=balances(campaign) if form.has(PackPart.BALANCES) else None,
    )


def _cards(request: Visit, form: PackForm) -> dict[str, Any]:
    campaign, seats, here = request.campaign, form.seats(), hall_url(request)
    url = "" if form.cleaned_data.get("code_only") else here
    sheets = cards.sheets(form.cast, seats, url)
    return {
        "card_sheets": sheets,
        "cards_counted": f"{counted(len(seats), 'card')}, on {counted(len(sheets), 'sheet')}",
        "lacks_players": form.has(PackPart.CARDS) and not seats,
        "everyone": len(seats) == len(form.cast.playing),
        "url": url,
        "hall_url": here,
        "wifi_qr": cards.wifi_qr(campaign),
        "wifi_form": WifiForm(initial=model_to_dict(campaign, list(WifiForm.base_fields))),
        "address_form": address_form(request),
    }
