from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.forms.announcements import AnnouncementForm
from campaign.forms.base import valid
from campaign.forms.clock import AdvanceForm, EndingForm
from campaign.hall import phases
from campaign.hall.tourney import founding
from campaign.views.access import Visit, for_staff
from campaign.views.addresses import hall_url
from campaign.views.responses import address, done, page
from jousts.forms.duels import NewDuelForm
from jousts.services import extras


@for_staff
@require_safe
def desk(request: Visit, part: str = "") -> HttpResponse:
    """`part` is the one that its address opens."""
    campaign = request.campaign
    if campaign.is_tourney:
        return redirect(address(campaign, "knockout", founding.joust_of(campaign).pk))
    return page(
        request,
        "hall/desk/page.html",
        part=part,
        hall_url=hall_url(request),
        has_tilts=extras.has_tilts(campaign),
        announcement_form=AnnouncementForm(campaign, auto_id="announce_%s"),
        duel_form=NewDuelForm(campaign),
    )


@for_staff
@require_POST
def advance(request: Visit) -> HttpResponse:
    leaving = valid(AdvanceForm(request.POST))["leaving"]
    return done(request, phases.advance(request.actor, leaving=leaving))


@for_staff
@require_POST
def end(request: Visit) -> HttpResponse:
    keeps_winners = valid(EndingForm(request.POST))["keeps_winners"]
    return done(request, phases.end(request.actor, keeps_winners=keeps_winners))


@for_staff
@require_POST
def name_the_winners(request: Visit) -> HttpResponse:
    """The page is loaded again, since the debrief's slide is not live."""
    phases.name_the_winners(request.actor)
    return HttpResponseClientRefresh()
