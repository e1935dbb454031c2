from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import BattleRulingsForm
from campaign.forms.edits import laid_over, only_changed
from campaign.services import settings
from campaign.views.access import Visit, for_staff
from campaign.views.responses import done, page
from jousts.display import pace, prospects
from jousts.forms.jousts import ExtrasForm, RulingsForm
from jousts.models import Rulings
from jousts.rules.settlement import StakedInfamy
from jousts.services import extras


@for_staff
def rulings(request: Visit) -> HttpResponse:
    campaign, stored = request.campaign, Rulings.of(request.campaign)
    if request.method == "POST":
        return _save(request, valid(RulingsForm(laid_over(model_to_dict(stored), request.POST))))
    form = RulingsForm(instance=stored)
    return page(
        request,
        "jousts/rulings.html",
        form=form,
        has_tilts=extras.has_tilts(campaign),
        battle_form=BattleRulingsForm(instance=campaign),
        samples=pace.samples(campaign, stored.cup_rules),
        example_purse=prospects.EXAMPLE_PURSE,
        example_stakes=prospects.EXAMPLE_STAKES,
        infamy_choices=[
            (radio, prospects.worked_example(StakedInfamy(radio.data["value"])))
            for radio in form["staked_infamy"]
        ],
    )


@for_staff
@require_POST
def offer_extras(request: Visit) -> HttpResponse:
    return _save(request, valid(ExtrasForm(request.POST)))


@for_staff
def show_pace(request: Visit) -> HttpResponse:
    """Under rulings that are not yet saved."""
    form = RulingsForm(request.GET)
    samples = pace.samples(request.campaign, form.instance.cup_rules) if form.is_valid() else None
    return page(request, "jousts/rulings.html#pace", samples=samples)


def _save(request: Visit, said: dict[str, Any]) -> HttpResponse:
    row, _ = Rulings.objects.get_or_create(campaign=request.campaign)
    return done(request, settings.configure(request.actor, row, only_changed(said, request.POST)))
