from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_referee
from campaign.views.responses import address, done, done_quietly, go, page
from jousts.display.prospects import Prospects
from jousts.forms.bouts import BackingForm, ChallengeForm, DemurralForm, OfferForm, TermsForm
from jousts.rules import wager
from jousts.services import queue, wagers
from jousts.views.finding import find_bout


@for_referee
@require_POST
def challenge(request: Visit) -> HttpResponse:
    said = valid(ChallengeForm(request.campaign, request.POST))
    if request.POST.get("deed") == "queue":
        riders = said["challenger"], said["challenged"]
        return done(request, queue.add(request.actor, riders, said["renown"], said["backing"]))
    action = wagers.challenge(
        request.actor,
        challenger=said["challenger"],
        challenged=said["challenged"],
        renown=said["renown"],
        backing=said["backing"],
    )
    return go(request, address(request.campaign, "bout", action.about_id))


@for_referee
def on_terms(request: Visit) -> HttpResponse:
    if request.method != "POST":
        form = TermsForm(request.campaign)
        form.name_the_holders()
        return page(request, "jousts/terms.html", form=form)
    said = valid(form := TermsForm(request.campaign, request.POST))
    riders = said["challenger"], said["challenged"]
    action = wagers.on_terms(request.actor, riders, form.pledges(), said["words"], said["dice"])
    return go(request, address(request.campaign, "bout", action.about_id))


@for_referee
@require_POST
def ride_for(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(BackingForm(request.POST))
    wagers.ride_for(request.actor, bout, side=said["side"], backing=said["backing"])
    return done_quietly()


@for_referee
def preview(request: Visit, pk: int) -> HttpResponse:
    """The prospects of an answer that is still being typed."""
    bout = find_bout(request, pk)
    form, template = OfferForm(request.GET), "jousts/table/prospects.html"
    if not form.is_valid():
        return page(request, template, problem="A stake is a whole number of tokens.")
    stakes = bout.wager.challenge, tokens(form.cleaned_data)
    try:
        wager.answer(*stakes)
        prospects = Prospects.of(Cast(request.campaign), bout, stakes)
    except Refusal as refusal:
        return page(request, template, problem=refusal.sentence)
    return page(request, template, prospects=prospects)


@for_referee
@require_POST
def answer(request: Visit, pk: int) -> HttpResponse:
    wagers.answer(request.actor, find_bout(request, pk), tokens(valid(OfferForm(request.POST))))
    return done_quietly()


@for_referee
@require_POST
def raise_to(request: Visit, pk: int) -> HttpResponse:
    wagers.raise_to(request.actor, find_bout(request, pk), valid(OfferForm(request.POST))["renown"])
    return done_quietly()


@for_referee
@require_POST
def ride(request: Visit, pk: int) -> HttpResponse:
    wagers.ride(request.actor, find_bout(request, pk))
    return done_quietly()


@for_referee
@require_POST
def demur(request: Visit, pk: int) -> HttpResponse:
    bout = find_bout(request, pk)
    said = valid(DemurralForm(request.POST))
    wagers.demur(request.actor, bout, side=said["side"], infamy=said["infamy"])
    return done_quietly()
