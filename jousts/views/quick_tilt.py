"""A tilt on its own, with no campaign or wager. Its address holds all there is of it."""

from secrets import token_hex

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.forms.base import valid
from campaign.rules.refusal import Refusal
from campaign.views.access import Visit, for_anyone
from campaign.views.responses import REFUSED, go, page
from jousts.forms.quick_tilt import QuickTiltForm, rider_form
from jousts.forms.tilt_address import Ride
from jousts.forms.tilt_steps import ReadingForm, step_form
from jousts.rules.sides import Side
from jousts.rules.tilt import transcript
from jousts.rules.tilt.draft import Draft
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import DamageRank
from jousts.rules.tilt.steps import Slot
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.words import named
from jousts.rules.tilt.working import entry_in_brief, workings
from jousts.services import dice, odds
from jousts.views.tilt_odds import odds_panel

read_or_post = require_http_methods(["GET", "HEAD", "POST"])


@for_anyone
@read_or_post
def fill_in_sheets(request: Visit) -> HttpResponse:
    if request.method == "POST":
        return go(request, _new_ride(_begun(QuickTiltForm(request.POST))))
    # A link that has been through a forum or a chat may bring keys of theirs, and none of ours.
    form = QuickTiltForm(request.GET if "passes" in request.GET else None)
    return page(request, "jousts/tilt/quick_sheets.html", form=form)


@for_anyone
@require_safe
def derive_figures(request: Visit, side: str) -> HttpResponse:
    form = rider_form(Side(int(side)), request.GET)
    rank = named(DamageRank, request.GET.get("damage_rank", "")) or DamageRank.HIGHER
    figures = {"sheet": form.sheet, "base": form.sheet.base(rank)} if form.is_valid() else {}
    return page(request, "jousts/tilt/figures.html", **figures)


@for_anyone
@read_or_post
def ride(request: Visit) -> HttpResponse:
    """With `mend` in the address, the step on offer is that earlier one."""
    form = QuickTiltForm(request.GET)
    if request.method == "POST":
        return go(request, _address(_advanced(Ride.read(_begun(form), request.GET), request)))
    if not form.is_valid():
        return _back_to_sheets(request, form)
    try:
        return _riding_page(request, Ride.read(form.tilt(), request.GET))
    except Refusal as refusal:
        return _back_to_sheets(request, form, refusal.sentence)


@for_anyone
@require_safe
def read_back(request: Visit) -> HttpResponse:
    """How a roll would be read, before it is entered. It serves every tilt, and not only these."""
    template, form = "jousts/tilt/reading.html", ReadingForm(request.GET)
    if not (form.is_valid() and form.cleaned_data["roll"]):
        return page(request, template)
    try:
        return page(request, template, reading=form.reading())
    except Refusal as refusal:
        return page(request, template, doubt=refusal.sentence)


@for_anyone
@require_safe
def show_odds(request: Visit) -> HttpResponse:
    tilt = _begun(QuickTiltForm(request.GET))
    return odds_panel(request, Pairing(tilt.sheets, tilt.rulings), odds.for_strangers)


def _begun(form: QuickTiltForm) -> Tilt:
    valid(form)
    return form.tilt()


def _being_mended(request: Visit, draft: Draft) -> Slot | None:
    return next((slot for slot in draft.entered if str(slot) == request.GET.get("mend")), None)


def _advanced(ride: Ride, request: Visit) -> Ride:
    mending = _being_mended(request, ride.draft)
    draft = ride.draft.back_to(mending) if mending else ride.draft
    if draft.tilt.verdict:
        return ride
    if request.POST.get("by") == "rolling_out":
        later = dice.roll_out_draft(draft)
    else:
        valid(form := step_form(draft.tilt, request.POST))
        later = draft.enter(form.entries())
    if later.tilt.entries in (draft.tilt.entries, ride.draft.tilt.entries):
        return ride
    return ride.then(draft.entries_that_lead_to(later), mending)


def _riding_page(request: Visit, ride: Ride) -> HttpResponse:
    draft = ride.draft
    tilt, told, mending = draft.tilt, workings(draft.tilt), _being_mended(request, draft)
    at_hand = draft.back_to(mending) if mending else draft
    return page(
        request,
        "jousts/tilt/quick_ride.html",
        ride=ride,
        tilt=tilt,
        mending=mending,
        form=None if at_hand.tilt.verdict else step_form(at_hand.tilt, was=at_hand.spare),
        workings=told,
        latest=told[-1] if told else None,
        waiting=[entry_in_brief(*spare, tilt.names) for spare in draft.waiting.items()],
        unfit=[entry_in_brief(*spare, tilt.names) for spare in draft.unfit.items()],
        transcribed=transcript.by_title(tilt),
        address=_address(ride),
        beginning=Ride(ride.beginning).query,
        ride_again=_new_ride(tilt),
        take_back=_address(ride.take_back()),
        put_back=_address(ride.put_back()),
    )


def _back_to_sheets(request: Visit, form: QuickTiltForm, fault: str = "") -> HttpResponse:
    response = page(request, "jousts/tilt/quick_sheets.html", form=form, fault=fault)
    response.status_code = REFUSED
    return response


def _address(ride: Ride) -> str:
    return f"{reverse('quick-tilt-ride')}?{ride.query}"


def _new_ride(tilt: Tilt) -> str:
    return _address(Ride(tilt.beginning, token_hex(3)))
