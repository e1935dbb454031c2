from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.views.access import Visit, for_staff
from campaign.views.responses import address, done, done_quietly, go
from jousts.forms.bouts import DuelForm, NewDuelForm
from jousts.services import duels
from jousts.views.finding import find_bout, find_duel


@for_staff
@require_POST
def call(request: Visit, pk: int) -> HttpResponse:
    duels.call(request.actor, find_bout(request, pk))
    return done_quietly()


@for_staff
@require_POST
def call_between(request: Visit) -> HttpResponse:
    said = valid(NewDuelForm(request.campaign, request.POST))
    return done(request, duels.call_between(request.actor, said["caller"], said["called"]))


@for_staff
@require_POST
def record(request: Visit, pk: int) -> HttpResponse:
    duel = find_duel(request, pk)
    said = valid(DuelForm(request.POST))
    if said["outcome"] == "dropped":
        duels.dropped(request.actor, duel, tokens(said))
    elif said["outcome"] == "refused":
        duels.refused(request.actor, duel, tokens(said), loser_pays=said["loser_pays"])
    else:
        winner = duel.caller if said["outcome"] == "caller" else duel.called
        duels.fought(
            request.actor,
            duel,
            winner,
            tokens(said),
            loser_pays=said["loser_pays"],
            holds_them=said["holds_them"],
        )
    return done_quietly()


@for_staff
@require_POST
def reopen(request: Visit, pk: int) -> HttpResponse:
    action = duels.reopen(request.actor, find_duel(request, pk))
    return go(request, address(request.campaign, "desk"), action)
