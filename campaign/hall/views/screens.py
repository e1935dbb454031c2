"""Pages made of live panels."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.forms.announcements import AnnouncementForm
from campaign.hall.live.panels.public import tables
from campaign.hall.live.state import CampaignState
from campaign.hall.tourney import founding
from campaign.views.access import Visit, for_anyone, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import address, page
from jousts.forms.duels import NewDuelForm


@for_staff
def desk(request: Visit) -> HttpResponse:
    if request.campaign.is_tourney:
        joust = founding.joust_of(request.campaign)
        return redirect(address(request.campaign, "knockout", joust.pk))
    return page(
        request,
        "hall/desk.html",
        hall_url=hall_url(request),
        announcement_form=AnnouncementForm(request.campaign, auto_id="announce_%s"),
        duel_form=NewDuelForm(request.campaign),
    )


@for_staff
def standings(request: Visit) -> HttpResponse:
    return page(request, "hall/standings.html", **tables(CampaignState(request.campaign)))


@for_anyone
def herald(request: Visit) -> HttpResponse:
    return page(request, "hall/herald.html", hall_url=hall_url(request))


@for_anyone
def way_in(request: Visit) -> HttpResponse:
    """The Herald asks again and again, since the laptop's address can change under it."""
    return page(request, "hall/herald.html#way-in", hall_url=hall_url(request))


@for_anyone
def ping(request: Visit) -> HttpResponse:
    """Screens ask here before reconnecting: browsers slow down after many failed sockets."""
    return HttpResponse(status=204)
