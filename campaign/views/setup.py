"""Adding to the cast, and the campaign's settings."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.battles import BattleRulingsForm
from campaign.forms.edits import only_changed
from campaign.forms.setup import HouseForm, NameForm, NewPlayerForm, NewRegionForm, SettingsForm
from campaign.models import Action
from campaign.services import settings, setup
from campaign.services.cast import Cast
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done, go, page


@for_staff
def add_house(request: Visit) -> HttpResponse:
    if request.method != "POST":
        arms = next(setup.free_arms(request.campaign))
        form = HouseForm(request.campaign, initial=arms)
        return page(request, "campaign/add.html", heading="Add a House", form=form)
    said = valid(HouseForm(request.campaign, request.POST))
    arms = {part: said[part] for part in ("field", "charge", "ordinary")}
    action = setup.add_house(request.actor, name=said["name"], arms=arms)
    return _after_adding(request, action)


@for_staff
def add_player(request: Visit) -> HttpResponse:
    if request.method != "POST":
        form = NewPlayerForm(request.campaign, initial=request.GET.dict())
        return page(request, "campaign/add.html", heading="Add a player", form=form)
    said = valid(NewPlayerForm(request.campaign, request.POST))
    action = setup.add_player(
        request.actor,
        name=said["name"],
        house=said["house"],
        person=said["person"],
        alliance=said["alliance"],
    )
    return _after_adding(request, action)


@for_staff
def add_region(request: Visit) -> HttpResponse:
    if request.method != "POST":
        form = NewRegionForm(request.campaign, initial=request.GET.dict())
        return page(request, "campaign/add.html", heading="Add a region", form=form)
    said = valid(NewRegionForm(request.campaign, request.POST))
    action = setup.add_region(
        request.actor, name=said["name"], home=said["home"], holder=said["holder"]
    )
    return _after_adding(request, action)


@for_staff
def add_alliance(request: Visit) -> HttpResponse:
    if request.method != "POST":
        form = NameForm(request.campaign)
        return page(request, "campaign/add.html", heading="Add an alliance", form=form)
    said = valid(NameForm(request.campaign, request.POST))
    action = setup.add_alliance(request.actor, name=said["name"])
    return _after_adding(request, action)


@for_staff
def edit_settings(request: Visit) -> HttpResponse:
    if request.method == "POST":
        said = valid(SettingsForm(request.POST))
        values = only_changed(said, request.POST)
        # A box left ticked from an earlier save asks for nothing by itself.
        is_meant = bool(values.keys() & {"for_everyone", *settings.OPENING})
        for_everyone = said["for_everyone"] and is_meant
        values.pop("for_everyone", None)
        action = settings.configure(
            request.actor, request.campaign, values, for_everyone=for_everyone
        )
        return done(request, action)
    form, cast = SettingsForm(instance=request.campaign), Cast(request.campaign)
    if Today.of(request.campaign).phase or not cast.seats:
        del form.fields["for_everyone"]
    else:
        form.offer_to(len(cast.seats), differing=len(settings.shortfalls(cast)))
    return page(request, "campaign/settings.html", form=form)


@for_staff
@require_POST
def rule_on_battles(request: Visit) -> HttpResponse:
    values = only_changed(valid(BattleRulingsForm(request.POST)), request.POST)
    return done(request, settings.configure(request.actor, request.campaign, values))


def _after_adding(request: Visit, action: Action) -> HttpResponse:
    if "another" in request.POST:
        return go(request, request.get_full_path(), action)
    return go(request, address(request.campaign, "cast"), action)
