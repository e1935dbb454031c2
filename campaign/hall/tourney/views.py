from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.forms.base import valid
from campaign.hall.tourney import founding, reading
from campaign.hall.tourney.forms import EntryListForm, TourneyForm
from campaign.hall.tourney.reading import EntryList
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_control, for_staff
from campaign.views.actors import action_key
from campaign.views.addresses import hall_url
from campaign.views.responses import address, go, page
from jousts.forms.jousts import RulingsForm
from jousts.models import Rulings
from jousts.services import sheets
from jousts.services.riders import Jouster, player_id


@for_control
def create(request: Visit) -> HttpResponse:
    if request.method != "POST":
        return page(request, "hall/tourney/new.html", form=TourneyForm())
    name = valid(form := TourneyForm(request.POST, request.FILES))["name"]
    listing = reading.read(form.grid())
    key = action_key(request, name)
    campaign = founding.create(name, request.account, listing.entrants, key=key)
    saying = f"Entered: {counted(len(listing.entrants), 'rider')}. {_unread(listing)}"
    return go(request, address(campaign, "riders"), saying)


@for_staff
def riders(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method == "POST":
        valid(form := EntryListForm(request.POST, request.FILES))
        listing = reading.read(form.grid())
        action = founding.enter(request.actor, listing.entrants)
        return go(request, address(campaign, "riders"), f"{action} {_unread(listing)}")
    if not campaign.is_tourney:
        return redirect(address(campaign, "sheets"))
    everyone: list[Jouster] = [*Cast(campaign).seats.values(), *campaign.npcs.all()]
    # A link signs in as its rider, which an organiser may not do.
    players = campaign.players.all() if request.visitor.is_control else ()
    paths = {player.pk: reverse("link", args=[player.link]) for player in players}
    links = {
        pk: hall_url(request, to) or request.build_absolute_uri(to) for pk, to in paths.items()
    }
    return page(
        request,
        "hall/tourney/riders.html",
        riders=[(one, sheets.of(one), links.get(player_id(one) or 0)) for one in everyone],
        form=EntryListForm(),
        rulings=RulingsForm(instance=Rulings.of(campaign)),
    )


def _unread(listing: EntryList) -> str:
    return f"Not read: the {listed(listing.unread)} column." if listing.unread else ""
