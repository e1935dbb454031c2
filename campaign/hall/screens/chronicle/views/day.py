from django.http import HttpResponse

from campaign.hall.chronicle.day import Day
from campaign.hall.screens.chronicle.views.readers import chronicle_page
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_player


@for_player
def my_day(request: Visit) -> HttpResponse:
    day = Day(Cast(request.campaign), request.player.pk, request.GET.get("page"))
    return chronicle_page(request, "day", day=day)
