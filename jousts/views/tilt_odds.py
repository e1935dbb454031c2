from django.http import HttpRequest, HttpResponse

from campaign.rules.refusal import Refusal
from campaign.views.responses import page
from jousts.rules.tilt.odds import Pairing
from jousts.services.odds import ForPairings

# Long enough for most grids. It holds only this request's own thread.
WAIT_SECONDS = 2


def odds_panel(request: HttpRequest, pairing: Pairing, oddsmaker: ForPairings) -> HttpResponse:
    """The grid, or a placeholder that asks this same address again."""
    try:
        grid = oddsmaker.ask(pairing, wait=WAIT_SECONDS)
    except Refusal as refusal:
        return page(request, "jousts/tilt/odds.html", failure=refusal.sentence)
    again = request.get_full_path()
    return page(request, "jousts/tilt/odds.html", grid=grid, sheets=pairing.sheets, url=again)
