from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.forms.base import valid
from campaign.forms.putting_right import WhyForm
from campaign.hall.chronicle import events
from campaign.hall.chronicle.payouts import in_names
from campaign.hall.kinds import Category
from campaign.hall.putting_right.consequences import record_once_agreed
from campaign.hall.putting_right.remedies import REMEDIES
from campaign.models import Action, Settlement
from campaign.rules.results import Cause
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, go, page

# Where the Chronicle has those that have no page of their own.
LISTED_UNDER: dict[str, Category] = {
    Cause.DUEL: Category.DUELS,
    Cause.AWARD: Category.TOKENS,
    Cause.GIFT: Category.TOKENS,
    Cause.HAND_OVER: Category.LAND,
}


@for_staff
def put_right(request: Visit, pk: int) -> HttpResponse:
    result = get_object_or_404(request.campaign.settlements, pk=pk, cause__in=REMEDIES)
    if request.method != "POST":
        return _show(request, result.as_it_stands())
    action = _record(request, result)
    return go(request, _shown_at(request, result.as_it_stands()), action)


def _show(request: Visit, result: Settlement) -> HttpResponse:
    remedy = REMEDIES[result.cause]
    form = remedy.form(result)
    form.suppose(request.GET)
    return page(
        request,
        f"hall/putting_right/{result.cause}.html",
        result=result,
        remedy=remedy,
        form=form,
        event=next(iter(events.read(form.cast, Q(pk=result.pk))), None),
        payouts=in_names(result.paid, form.cast),
        shown_at=_shown_at(request, result),
    )


def _record(request: Visit, mistake: Settlement) -> Action:
    remedy, right = REMEDIES[mistake.cause], None
    if is_void := "void" in request.POST:
        why = valid(WhyForm(request.POST))["why"]
    else:
        why = valid(form := remedy.form(mistake, request.POST))["why"]
        right = form.as_it_should_be()
    return record_once_agreed(
        # It names its result, and the preview is compared with what would now change.
        request.actor.naming_its_step(),
        lambda by: remedy.put_right(by, mistake, right, why),
        mistake.round_number,
        agreed_to=request.POST.get("sure", ""),
        go_ahead="Make it void" if is_void else "Put it right",
    )


def _shown_at(request: Visit, result: Settlement) -> str:
    campaign = request.campaign
    if result.cause in (Cause.BOUT, Cause.BATTLE):
        return address(campaign, result.cause, result.about_id)
    if result.cause == Cause.WALKOVER:
        return address(campaign, "knockout", result.challenges.get().joust_id)
    query = urlencode({"round": result.round_number, "kind": LISTED_UNDER[result.cause]})
    return f"{address(campaign, 'history')}?{query}#action-{result.action_id}"
