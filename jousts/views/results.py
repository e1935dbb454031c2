"""Taking a bout over, calling it, and entering one from paper."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.rules.refusal import Refusal
from campaign.services import referees
from campaign.services.today import Today
from campaign.views.access import Visit, for_referee, for_staff
from campaign.views.responses import address, done_quietly, go, page
from jousts.forms.bouts import LateForm, WinnerForm
from jousts.models import Challenge
from jousts.services import bouts, slips
from jousts.views.finding import find_bout


@for_referee
@require_POST
def take_over(request: Visit, pk: int) -> HttpResponse:
    referees.take_over(request.actor, find_bout(request, pk))
    return done_quietly()


@for_referee
@require_POST
def call(request: Visit, pk: int) -> HttpResponse:
    bouts.call(request.actor, find_bout(request, pk), valid(WinnerForm(request.POST))["winner"])
    return done_quietly()


@for_referee
@require_POST
def abandon(request: Visit, pk: int) -> HttpResponse:
    bouts.abandon(request.actor, find_bout(request, pk))
    return done_quietly()


@for_staff
def enter_late(request: Visit) -> HttpResponse:
    return _from_paper(request, waiting=None)


@for_staff
def enter_match_late(request: Visit, pk: int) -> HttpResponse:
    pairs = Challenge.objects.filter(joust__campaign=request.campaign).whole()
    waiting = get_object_or_404(pairs, pk=pk)
    if waiting.match is None:
        return redirect(address(request.campaign, "late"))
    return _from_paper(request, waiting)


def _from_paper(request: Visit, waiting: Challenge | None) -> HttpResponse:
    campaign, posted = request.campaign, request.POST if request.method == "POST" else None
    form = LateForm(campaign, posted, initial={"round": Today.of(campaign).number})
    if waiting:
        form.fill_in_from(waiting)
    if not form.is_bound:
        return page(request, "jousts/late.html", form=form)
    number = valid(form)["round"]
    if not (round_ := campaign.rounds.filter(number=number).first()):
        raise Refusal(f"Round {number} has not begun.", field="round")
    action = slips.enter_late(request.actor, round_, form.slip(), waiting)
    return go(request, address(campaign, "bout", action.about_id))
