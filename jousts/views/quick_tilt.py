"""A tilt on its own, with no campaign or wager. Its address holds all there is of it."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.forms.base import valid
from campaign.rules.refusal import Refusal
from campaign.views.access import Visit, for_anyone
from campaign.views.responses import REFUSED, go, page
from jousts.forms.quick_tilt import QuickTiltForm, query, resumed, rider_form
from jousts.forms.tilt_steps import step_form
from jousts.rules.sides import Side
from jousts.rules.tilt import transcript
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import DamageRank
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.words import named
from jousts.rules.tilt.working import workings
from jousts.services import dice
from jousts.views.tilt_odds import odds_panel

read_or_post = require_http_methods(["GET", "HEAD", "POST"])


@for_anyone
@read_or_post
def fill_in_sheets(request: Visit) -> HttpResponse:
    if request.method == "POST":
        return go(request, _address(_begun(QuickTiltForm(request.POST))))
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
    if request.method == "POST":
        tilt = _advanced(_resumed(request), request)
        return go(request, _address(tilt, tilt.entries))
    if not (form := QuickTiltForm(request.GET)).is_valid():
        return _back_to_sheets(request, form)
    try:
        tilt = resumed(form.tilt(), request.GET.get("entries", ""))
    except Refusal as refusal:
        return _back_to_sheets(request, form, refusal.sentence)
    return _riding_page(request, tilt)


@for_anyone
@require_safe
def show_odds(request: Visit) -> HttpResponse:
    tilt = _begun(QuickTiltForm(request.GET))
    return odds_panel(request, Pairing(tilt.sheets, tilt.rulings))


def _begun(form: QuickTiltForm) -> Tilt:
    valid(form)
    return form.tilt()


def _resumed(request: Visit) -> Tilt:
    return resumed(_begun(QuickTiltForm(request.GET)), request.GET.get("entries", ""))


def _advanced(tilt: Tilt, request: Visit) -> Tilt:
    if tilt.verdict:
        return tilt
    if request.POST.get("by") == "rolling_out":
        return dice.roll_out_pass(tilt)
    form = step_form(tilt, request.POST)
    valid(form)
    return tilt.replay(form.entries())


def _riding_page(request: Visit, tilt: Tilt) -> HttpResponse:
    told = workings(tilt)
    passes = {
        f"Pass {working.number}": transcript.in_every_markup(tilt, working.number)
        for working in reversed(told)
    }
    return page(
        request,
        "jousts/tilt/quick_ride.html",
        tilt=tilt,
        form=None if tilt.verdict else step_form(tilt),
        workings=told,
        transcribed={"The tilt": transcript.in_every_markup(tilt), **passes},
        beginning=query(tilt),
        step_back=_address(tilt, _but_the_last_step(tilt.entries)),
    )


def _back_to_sheets(request: Visit, form: QuickTiltForm, fault: str = "") -> HttpResponse:
    response = page(request, "jousts/tilt/quick_sheets.html", form=form, fault=fault)
    response.status_code = REFUSED
    return response


def _but_the_last_step(entries: tuple[TiltStep, ...]) -> tuple[TiltStep, ...]:
    """Both manoeuvres are entered together, so they are taken back together."""
    are_manoeuvres = all(entry.step is StepKind.MANOEUVRE for entry in entries[-2:])
    return entries[: -2 if are_manoeuvres else -1]


def _address(tilt: Tilt, entries: Iterable[TiltStep] = ()) -> str:
    return f"{reverse('quick-tilt-ride')}?{query(tilt, entries)}"
