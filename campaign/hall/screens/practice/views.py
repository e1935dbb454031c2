from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.hall.practice import founding
from campaign.views.access import Visit, for_owner
from campaign.views.responses import address, go


@for_owner
@require_POST
def practise(request: Visit) -> HttpResponse:
    return go(request, address(founding.to_practise_in(), "desk"))
