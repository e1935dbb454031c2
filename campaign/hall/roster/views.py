"""Importing the cast list: a preview, and then all or nothing."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.roster import importing, reading
from campaign.hall.roster.forms import PreviewedForm, RosterForm
from campaign.hall.roster.planning import ImportPlan
from campaign.rules.refusal import Refusal
from campaign.services.cast import Cast
from campaign.services.snapshot import snapshot
from campaign.views.access import Visit, for_control
from campaign.views.responses import REFUSED, address, go, page

TEMPLATE = "hall/roster/import.html"


@for_control
def preview(request: Visit) -> HttpResponse:
    """A whole page, since a browser will not send a chosen file again once it has been mended."""
    if request.method != "POST":
        return page(request, TEMPLATE, form=RosterForm())
    form = RosterForm(request.POST, request.FILES)
    try:
        if form.is_valid():
            return page(request, TEMPLATE, form=form, **_planned(request, form.roster()))
    except Refusal as refusal:
        for fault in refusal.sentence.splitlines():
            form.add_error(None, fault)
    response = page(request, TEMPLATE, form=form)
    response.status_code = REFUSED
    return response


@for_control
@require_POST
def confirm(request: Visit) -> HttpResponse:
    previewed = valid(PreviewedForm(request.POST))
    roster = reading.read_text(previewed["roster"])
    # The history keeps what changed, and no copy of the sheet.
    control = replace(request.actor, entered={})
    action = importing.import_roster(control, roster, previewed["digest"])
    return go(request, address(request.campaign, "cast"), action)


def _planned(request: Visit, roster: reading.Roster) -> dict[str, Any]:
    with snapshot():
        plan = ImportPlan(Cast(request.campaign), roster)
    return {
        "plan": plan,
        "notes": [*roster.notes, *plan.notes],
        "as_read": roster.as_csv(roster.columns),
    }
