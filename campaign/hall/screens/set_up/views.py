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
    campaign, jobs = request.campaign, checklist.jobs(request.campaign, hall_url(request))
    return page(
        request,
        "hall/set_up/page.html",
        # A card is a way of signing in as its player, which an organiser may not have.
        jobs=[job for job in jobs if request.visitor.is_control or job.route != "cards"],
        has_second_folder=folders.second() is not None,
        extras_form=ExtrasForm(instance=Rulings.of(campaign)),
        has_tilts=extras.has_tilts(campaign),
    )
