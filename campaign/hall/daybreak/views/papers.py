from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.daybreak.forms import Destination, OwnPapersForm, PapersForm
from campaign.models import Action, Player
from campaign.rules.kinds import Kind
from campaign.services import papers
from campaign.services.battlefield import muster
from campaign.views.access import Visit, for_player, for_staff
from campaign.views.battles import battlefield_of
from campaign.views.responses import done, page, read_back
from jousts.services import replies

# How many of the latest papers the grid lists, for one who types without looking up.
READ_BACK = 5


@for_staff
def grid(request: Visit) -> HttpResponse:
    if request.method == "POST":
        said = valid(PapersForm(request.campaign, request.POST))
        return read_back(request, _travel(request, said["player"], said["destination"]))
    battlefield = battlefield_of(request)
    rows = [
        (seat, muster.where_this_round(battlefield, seat), muster.still_at(battlefield, seat))
        for seat in battlefield.cast.playing
    ]
    missing = [seat for seat, where, _ in rows if not where]
    taken = request.campaign.actions.filter(kind=Kind.PAPERS, round_number=battlefield.today.number)
    return page(
        request,
        "hall/daybreak/papers.html",
        form=PapersForm(request.campaign),
        rows=rows,
        jousters=battlefield.occupied,
        missing=missing,
        latest=taken.standing().reverse()[:READ_BACK],
        handed_in=len(rows) - len(missing),
    )


@for_player
@require_POST
def send_own(request: Visit) -> HttpResponse:
    said = valid(OwnPapersForm(request.campaign, request.POST))
    return done(request, _travel(request, request.player, said["destination"]))


def _travel(request: Visit, player: Player, to: Destination) -> Action:
    service = replies.travel_and_attend if to.is_attending else papers.travel
    return service(request.actor, player, to.region)
