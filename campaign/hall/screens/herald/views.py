from django.http import HttpResponse

from campaign.views.access import Visit, for_anyone
from campaign.views.addresses import hall_url
from campaign.views.responses import page


@for_anyone
def herald(request: Visit) -> HttpResponse:
    return page(request, "hall/herald/page.html", hall_url=hall_url(request))


@for_anyone
def way_in(request: Visit) -> HttpResponse:
    """The Herald asks again and again, since the laptop's address can change under it."""
    return page(request, "hall/herald/page.html#way-in", hall_url=hall_url(request))
