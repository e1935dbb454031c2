from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.hall.roster.forms import RosterForm
from campaign.hall.roster.sheet import Grid
from campaign.hall.roster.views import preview_page
from campaign.hall.tourney import founding
from campaign.hall.tourney.forms import EntryListForm, NamedAnswersForm, TourneyForm
from campaign.hall.tourney.planning import RidersPlan
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_control, for_owner, for_staff, not_a_tap
from campaign.views.actors import action_key
from campaign.views.addresses import hall_url
from campaign.views.responses import address, go, page
from jousts.forms.jousts import RulingsForm
from jousts.models import Knockout, Rulings
from jousts.services import sheets
from jousts.services.riders import Jouster, player_id

TEMPLATE = "hall/tourney/entering.html"


@not_a_tap
def _preview(request: Visit) -> HttpResponse:
    """For a new tourney, or for more riders in this one."""

    def planned(form: RosterForm) -> dict[str, Any]:
        return _planned(request, form.grid(), [], form.cleaned_data.get("name", ""))

    form_class = EntryListForm if _tourney(request) else TourneyForm
    return preview_page(request, TEMPLATE, form_class, planned)


@not_a_tap
@require_POST
def _revise(request: Visit) -> HttpResponse:
    said = valid(NamedAnswersForm(request.POST))
    context = _planned(request, said["roster"], said["answer"], said["name"])
    return page(request, "hall/tourney/preview.html", **context)


preview_new, preview = for_owner(_preview), for_control(_preview)
revise_new, revise = for_owner(_revise), for_control(_revise)


@for_owner
@require_POST
def create(request: Visit) -> HttpResponse:
    said = valid(NamedAnswersForm(request.POST))
    if not said["name"]:
        raise Refusal("Name the tourney, and preview it again.")
    key = action_key(request, said["name"])
    tourney = founding.create(
        said["name"], request.account, said["roster"], said["answer"], key=key
    )
    return go(request, address(tourney, "riders"), str(tourney.actions.last()))


@for_control
@require_POST
def enter(request: Visit) -> HttpResponse:
    said, tourney = valid(NamedAnswersForm(request.POST)), request.campaign
    action = founding.enter(request.actor, said["roster"], said["answer"], said["digest"])
    # After the draw, the bracket is where a late rider is given a place.
    is_drawn = Knockout.objects.filter(joust__campaign=tourney).exists()
    return go(request, address(tourney, "desk" if is_drawn else "riders"), action)


@for_staff
@require_safe
def riders(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if not campaign.is_tourney:
        return redirect(address(campaign, "sheets"))
    everyone: list[Jouster] = [*Cast(campaign).seats.values(), *campaign.npcs.all()]
    # Making a player an NPC, or the reverse, leaves a retired namesake behind.
    riding = {rider.name for rider in everyone if not rider.retired}
    everyone = [rider for rider in everyone if not (rider.retired and rider.name in riding)]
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


def _tourney(request: Visit) -> Campaign | None:
    if hasattr(request, "campaign") and not request.campaign.is_tourney:
        raise Http404
    return getattr(request, "campaign", None)


def _planned(request: Visit, grid: Grid, given: list[str], name: str) -> dict[str, Any]:
    plan = RidersPlan(_tourney(request), grid, given)
    return {"plan": plan, "name": name, "as_read": NamedAnswersForm.carrying(grid)}
