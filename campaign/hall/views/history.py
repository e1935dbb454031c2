from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.hall.forms.history import HistoryFilter
from campaign.hall.services import chronicle
from campaign.models import Action
from campaign.models.history import ActionQuerySet
from campaign.services import history
from campaign.views.access import Visit, for_control, for_player
from campaign.views.responses import done, done_quietly, page
from jousts.models import Bout

ACTIONS_A_PAGE = 60


@for_control
def whole(request: Visit) -> HttpResponse:
    actions = Action.objects.filter(campaign=request.campaign)
    found = _leaf(request, actions)
    bouts = {action.about_id for action in found["leaf"] if action.about_kind == "bout"}
    finished = Bout.objects.filter(pk__in=bouts, results__isnull=False)
    return page(
        request,
        "hall/history.html",
        undo_from=history.undo_horizon(request.campaign),
        correctable={bout.subject for bout in finished},
        **found,
    )


@for_player
def as_seen(request: Visit) -> HttpResponse:
    actions = Action.objects.filter(campaign=request.campaign).seen_by(request.player.pk)
    return page(request, "hall/ledger/history.html", **_leaf(request, actions))


@for_control
@require_POST
def undo(request: Visit, pk: int) -> HttpResponse:
    action = history.undo(request.actor, get_object_or_404(request.campaign.actions, pk=pk))
    return done_quietly() if "X-Panel" in request.headers else done(request, action)


def _leaf(request: Visit, actions: ActionQuerySet) -> dict[str, Any]:
    form = HistoryFilter(request.campaign, request.GET)
    form.is_valid()
    if (number := form.cleaned_data.get("round")) is not None:
        actions = actions.filter(round_number=number)
    if player := form.cleaned_data.get("player"):
        actions = chronicle.of_player(actions, player)
    paginator = Paginator(actions.select_related("undone_by").reverse(), ACTIONS_A_PAGE)
    return {"form": form, "leaf": paginator.get_page(request.GET.get("page"))}
