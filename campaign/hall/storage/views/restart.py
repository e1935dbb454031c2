from django.http import HttpResponse

from campaign.forms.base import valid
from campaign.hall.storage import restart
from campaign.hall.storage.forms import StartAgainForm
from campaign.services import reliance
from campaign.services.today import Today
from campaign.views.access import Visit, for_control
from campaign.views.responses import address, go, page


@for_control
def start_again(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method == "POST":
        valid(StartAgainForm(request.POST))
        action = restart.start_again(request.actor)
        saying = " ".join([action.sentence, *action.details])
        return go(request, address(campaign, "desk"), saying)
    play = reliance.play(campaign)
    return page(
        request,
        "hall/storage/start_again.html",
        form=StartAgainForm(),
        lines=play.count(),
        last=play.last(),
        today=Today.of(campaign),
    )
