"""Paper for when all else fails."""

from django.http import HttpResponse

from campaign.hall.live.scene import Scene
from campaign.views.access import Visit, for_control
from campaign.views.responses import page
from jousts.forms.bouts import LateForm

SLIPS_A_SHEET = 4


@for_control
def slips(request: Visit) -> HttpResponse:
    """Drawn from the form that they will be typed into, so the two cannot drift apart."""
    form = LateForm(request.campaign)
    return page(request, "hall/paper/slips.html", form=form, slips=range(SLIPS_A_SHEET))


@for_control
def balances(request: Visit) -> HttpResponse:
    scene = Scene(request.campaign)
    roll, held = scene.roll, scene.holdings
    groups = {
        "Players": [(seat, seat.house, held[seat.purse_id]) for seat in roll.playing],
        "Houses’ own purses": [
            (house, house, held[house.purse_id])
            for house in roll.houses.values()
            if not house.retired
        ],
        "Alliances’ own purses": [
            (alliance, None, held[alliance.purse_id])
            for alliance in roll.alliances.values()
            if not alliance.retired
        ],
    }
    return page(request, "hall/paper/balances.html", groups=groups, today=scene.today)
