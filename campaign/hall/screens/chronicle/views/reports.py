"""What the Chronicle adds up."""

from django.http import HttpResponse

from campaign.hall.chronicle import honours as roll_of_honour
from campaign.hall.chronicle.forms import ChartChoice
from campaign.hall.screens.chronicle.views.readers import chronicle_page, reader_id, sees_standings
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_player, for_staff


def _charts(request: Visit) -> HttpResponse:
    if not sees_standings(request):
        return chronicle_page(request, "hidden")
    form = ChartChoice(request.campaign, request.GET, reader_id(request))
    return chronicle_page(request, "charts", form=form)


def _honours(request: Visit) -> HttpResponse:
    found = roll_of_honour.honours(Cast(request.campaign))
    return chronicle_page(request, "honours", honours=found)


charts, my_charts = for_staff(_charts), for_player(_charts)
honours, my_honours = for_staff(_honours), for_player(_honours)
