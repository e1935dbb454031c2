from django.core.paginator import Paginator
from django.http import HttpResponse

from campaign.hall.chronicle.debrief import Debrief
from campaign.services.cast import Cast
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.responses import page


@for_staff
def slide(request: Visit) -> HttpResponse:
    debrief = Debrief(Cast(request.campaign), Today.of(request.campaign))
    place = Paginator(debrief.slides, 1).get_page(request.GET.get("slide"))
    slides = [(one, debrief.content(one)) for one in place]
    return page(
        request, "hall/chronicle/debrief.html", today=debrief.today, slides=slides, place=place
    )


@for_staff
def to_print(request: Visit) -> HttpResponse:
    debrief = Debrief(Cast(request.campaign), Today.of(request.campaign))
    slides = [(one, debrief.content(one)) for one in debrief.slides]
    return page(request, "hall/chronicle/debrief.html", today=debrief.today, slides=slides)
