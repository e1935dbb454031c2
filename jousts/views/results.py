"""Taking a bout over, calling it, and putting it right."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.verdicts import ReasonForm
from campaign.rules.refusal import Refusal
from campaign.services import referees
from campaign.services.actions import latest_about
from campaign.services.cast import Cast
from campaign.services.today import Today
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done, done_quietly, go, page
from jousts.display.bouts import BoutDisplay
from jousts.forms.bouts import CorrectionForm, LateForm, SlipForm, WinnerForm
from jousts.forms.knockouts import NewVictorForm
from jousts.services import bouts, corrections
from jousts.views.finding import find_bout


@for_staff
@require_POST
def take_over(request: Visit, pk: int) -> HttpResponse:
    referees.take_over(request.actor, find_bout(request, pk))
    return done_quietly()


@for_staff
@require_POST
def call(request: Visit, pk: int) -> HttpResponse:
    bouts.call(request.actor, find_bout(request, pk), valid(WinnerForm(request.POST))["winner"])
    return done_quietly()


@for_staff
@require_POST
def abandon(request: Visit, pk: int) -> HttpResponse:
    bouts.abandon(request.actor, find_bout(request, pk))
    return done_quietly()


@for_staff
def enter_late(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method != "POST":
        form = LateForm(campaign, initial={"round": Today.of(campaign).number})
        return page(request, "jousts/late.html", form=form)
    said = valid(form := LateForm(campaign, request.POST))
    if not (round_ := campaign.rounds.filter(number=said["round"]).first()):
        raise Refusal(f"Round {said['round']} has not begun.", field="round")
    riders = said["challenger"], said["challenged"]
    action = corrections.enter_late(request.actor, round_, riders, form.slip())
    return go(request, address(campaign, "bout", action.about_id))


@for_staff
def enter_again(request: Visit, pk: int) -> HttpResponse:
    """For a bout that was recorded with the wrong rider."""
    bout = find_bout(request, pk)
    form = LateForm(request.campaign, initial=LateForm.as_recorded(bout))
    return page(request, "jousts/late.html", form=form, like=bout)


@for_staff
def correct(request: Visit, pk: int) -> HttpResponse:
    campaign, bout = request.campaign, find_bout(request, pk)
    if request.method == "POST":
        said = valid(form := CorrectionForm(campaign, request.POST))
        corrections.correct(request.actor, bout, form.slip(), said["reason"])
        return go(request, address(campaign, "bout", pk))
    if campaign.is_tourney:
        # With no stakes to correct, its Table has all that is needed.
        return go(request, address(campaign, "bout", pk))
    display = BoutDisplay.of(bout, Cast(campaign), bout.joust)
    form = CorrectionForm(campaign, initial=SlipForm.as_recorded(bout))
    form.name_riders([rider.seat for rider in display.riders])
    return page(
        request,
        "jousts/correct.html",
        bout=display,
        seen=latest_about(bout),
        form=form,
        void_form=ReasonForm(auto_id="void_%s"),
    )


@for_staff
@require_POST
def change_victor(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(NewVictorForm(request.POST))
    return done(
        request, corrections.change_victor(request.actor, bout, said["victor"], said["reason"])
    )


@for_staff
@require_POST
def void(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(ReasonForm(request.POST))
    corrections.void(request.actor, bout, reason=said["reason"])
    return go(request, address(request.campaign, "bout", pk))
