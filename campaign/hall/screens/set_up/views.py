from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.hall.screens.set_up import checklist
from campaign.hall.storage.backups import folders
from campaign.views.access import Visit, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import page
from jousts.forms.jousts import ExtrasForm
from jousts.models import Rulings
from jousts.services import extras


@for_staff
@require_safe
def set_up(request: Visit) -> HttpResponse:
    campaign = request.campaign
    return page(
        request,
        "hall/set_up/page.html",
        jobs=checklist.jobs(campaign, hall_url(request)),
        has_second_folder=folders.second() is not None,
        extras_form=ExtrasForm(instance=Rulings.of(campaign)),
        has_tilts=extras.has_tilts(campaign),
    )
