from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from campaign.services.today import Today
from campaign.views.access import Visit, for_player, for_referee
from campaign.views.responses import address, done, go, page
from jousts.display.brackets import BracketDisplay
from jousts.forms.knockouts import DrawForm, LateRiderForm, WalkoverForm
from jousts.models import Joust
from jousts.services import chances, knockouts
from jousts.services.knockout_state import draw_at
from jousts.views.finding import find_challenge, find_joust


@for_referee
def show(request: Visit, pk: int) -> HttpResponse:
    """The form for the draw, until it has been made."""
    campaign, joust = request.campaign, find_joust(request, pk)
    if request.method == "POST":
        said = valid(form := DrawForm(campaign, joust, request.POST))
        action = knockouts.draw(
            request.actor, joust, form.entrants(), said["seeding"], form.conditions()
        )
        return go(request, address(campaign, "knockout", pk), action)
    context: dict[str, object] = {"joust": joust, "today": Today.of(campaign)}
    if draw := draw_at(pk, Cast(campaign)):
        context["bracket"] = BracketDisplay.of(joust, draw)
        context["drawn_by"] = draw.knockout.action_id
        context["has_begun"] = (
            bool(draw.attempts) or draw.knockout.seeds.exclude(number=None).exists()
        )
        context["late_form"] = LateRiderForm(campaign, joust, draw)
        context["byes"] = {
            match: draw.riders[draw.bracket.victor(match) or ""]
            for match in draw.bracket.open_byes()
        }
        context["retired"] = [
            rider
            for who, rider in draw.riders.items()
            if rider.retired and draw.bracket.is_still_in(who)
        ]
    else:
        context["form"] = DrawForm(campaign, joust)
    return page(request, "jousts/knockout/page.html", **context)


@for_referee
@require_POST
def admit_late(request: Visit, pk: int) -> HttpResponse:
    campaign, joust = request.campaign, find_joust(request, pk)
    said = valid(form := LateRiderForm(campaign, joust, draw_at(pk, Cast(campaign)), request.POST))
    return done(request, knockouts.admit_late(request.actor, joust, form.entrant(), said["match"]))


def _chances(request: Visit, pk: int) -> HttpResponse:
    """Or a placeholder that asks again."""
    template = "jousts/knockout/chances.html"
    # To a player, a draft must look like no joust at all.
    get_object_or_404(Joust.objects.announced(), campaign=request.campaign, pk=pk)
    if (draw := draw_at(pk, Cast(request.campaign))) is None:
        return page(request, template, failure="The draw has not been made.")
    try:
        return page(request, template, chances=chances.of_becoming_champion(request.campaign, draw))
    except Refusal as refusal:
        return page(request, template, failure=refusal.sentence)


show_chances, show_chances_to_a_player = for_referee(_chances), for_player(_chances)


@for_referee
@require_POST
def give_walkover(request: Visit, pk: int) -> HttpResponse:
    challenge = find_challenge(request, pk)
    victor = valid(WalkoverForm(request.POST))["victor"]
    return done(request, knockouts.give_walkover(request.actor, challenge, victor))
