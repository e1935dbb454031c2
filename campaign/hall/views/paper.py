"""Paper for when all else fails."""

from django.http import HttpResponse

from campaign.hall.live.state import CampaignState
from campaign.views.access import Visit, for_staff
from campaign.views.responses import page
from jousts.forms.bouts import LateForm

SLIPS_A_SHEET = 4


@for_staff
def slips(request: Visit) -> HttpResponse:
    """Drawn from the form that they will be typed into, so the two cannot drift apart."""
    form = LateForm(request.campaign)
    return page(request, "hall/paper/slips.html", form=form, slips=range(SLIPS_A_SHEET))


@for_staff
def balances(request: Visit) -> HttpResponse:
    state = CampaignState(request.campaign)
    cast, held = state.cast, state.holdings
    groups = {
        "Players": [(seat, seat.house, held[seat.purse_id]) for seat in cast.playing],
        "Houses’ own purses": [
            (house, house, held[house.purse_id])
            for house in cast.houses.values()
            if not house.retired
        ],
        "Alliances’ own purses": [
            (alliance, None, held[alliance.purse_id])
            for alliance in cast.alliances.values()
            if not alliance.retired
        ],
    }
    return page(request, "hall/paper/balances.html", groups=groups, today=state.today)
