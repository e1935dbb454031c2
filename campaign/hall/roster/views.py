"""Importing the cast list: a preview that can be steered, and then all or nothing."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.roster import importing
from campaign.hall.roster.forms import AnswersForm, PreviewedForm, RosterForm
from campaign.hall.roster.planning import ImportPlan
from campaign.hall.roster.preview import Preview
from campaign.hall.roster.sheet import Grid
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from campaign.services.snapshot import snapshot
from campaign.views.access import Visit, for_control, not_a_tap
from campaign.views.responses import REFUSED, address, go, page

TEMPLATE = "hall/roster/import.html"
Planner = Callable[[RosterForm], dict[str, Any]]


@for_control
@not_a_tap
def preview(request: Visit) -> HttpResponse:
    return preview_page(request, TEMPLATE, RosterForm, lambda form: _planned(request, form.grid()))


def preview_page(
    request: Visit, template: str, form_class: type[RosterForm], planned: Planner
) -> HttpResponse:
    """A whole page, since a browser will not send a chosen file again once it has been mended."""
    if request.method != "POST":
        return page(request, template, form=form_class())
    form, context = form_class(request.POST, request.FILES), {}
    try:
        if form.is_valid():
            context = planned(form)
    except Refusal as refusal:
        for fault in refusal.sentence.splitlines():
            form.add_error(None, fault)
    response = page(request, template, form=form, **context)
    if form.errors or context["plan"].faults:
        response.status_code = REFUSED
    return response


@for_control
@not_a_tap
@require_POST
def revise(request: Visit) -> HttpResponse:
    """The preview again, with another answer. Nothing is stored."""
    said = valid(AnswersForm(request.POST))
    context = _planned(request, said["roster"], said["answer"])
    return page(request, "hall/roster/preview.html", **context)


@for_control
@require_POST
def confirm(request: Visit) -> HttpResponse:
    said = valid(PreviewedForm(request.POST))
    action = importing.import_roster(request.actor, said["roster"], said["answer"], said["digest"])
    return go(request, address(request.campaign, "cast"), action)


def _planned(request: Visit, grid: Grid, given: Iterable[str] = ()) -> dict[str, Any]:
    with snapshot():
        plan = ImportPlan(Cast(request.campaign), grid, given)
    return {"plan": plan, "preview": Preview(plan), "as_read": AnswersForm.carrying(grid)}
