from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.hall.live.hub import hub
from campaign.hall.realm import mapping, pictures
from campaign.hall.screens.map.forms import BorderForm, PictureForm, PlacingForm
from campaign.models import MapPicture
from campaign.views.access import Visit, for_anyone, for_staff, kept_for_good
from campaign.views.responses import address, done, go, page


@for_staff
@require_safe
def arrange(request: Visit) -> HttpResponse:
    campaign = request.campaign
    return page(
        request,
        "hall/map/page.html",
        realm=hub.state(campaign).realm,
        placing_form=PlacingForm(campaign, auto_id="placing_%s"),
        border_form=BorderForm(campaign, auto_id="border_%s"),
        picture_form=PictureForm(),
    )


@for_staff
@require_safe
def to_print(request: Visit) -> HttpResponse:
    state = hub.state(request.campaign)
    return page(request, "hall/map/print.html", realm=state.realm, today=state.today)


@for_staff
@require_POST
def place(request: Visit) -> HttpResponse:
    said = valid(PlacingForm(request.campaign, request.POST))
    position = round(said["across"] / 100, 3), round(said["down"] / 100, 3)
    return done(request, mapping.place(request.actor, said["region"], position))


@for_staff
@require_POST
def set_border(request: Visit) -> HttpResponse:
    said = valid(BorderForm(request.campaign, request.POST))
    action = mapping.set_border(
        request.actor, said["region"], said["neighbour"], is_joined=said["deed"] == "join"
    )
    return done(request, action)


@for_staff
@require_POST
def join_all_that_touch(request: Visit) -> HttpResponse:
    return done(request, mapping.join_all_that_touch(request.actor))


@for_staff
@require_POST
def part_all(request: Visit) -> HttpResponse:
    return done(request, mapping.part_all(request.actor))


@for_staff
@require_POST
def lay_out_afresh(request: Visit) -> HttpResponse:
    return done(request, mapping.lay_out_afresh(request.actor))


@for_staff
@require_POST
def upload_picture(request: Visit) -> HttpResponse:
    # Before the action, since every other writer waits for that.
    picture = pictures.read(valid(PictureForm(request.POST, request.FILES))["picture"])
    action = mapping.set_picture(request.actor, picture)
    return go(request, address(request.campaign, "map"), action)


@for_staff
@require_POST
def remove_picture(request: Visit) -> HttpResponse:
    return done(request, mapping.set_picture(request.actor, None))


@kept_for_good
@for_anyone
@require_safe
def picture(request: Visit, digest: str, size: str) -> HttpResponse:
    """The Herald shows it, and needs no sign-in."""
    found = MapPicture.objects.filter(campaign=request.campaign, digest=digest)
    if (data := found.values_list(size, flat=True).first()) is None:
        raise Http404
    return HttpResponse(bytes(data), content_type="image/webp")
