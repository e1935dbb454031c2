from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.forms.dispatches import as_posted
from campaign.models import House
from campaign.rules.dispatches import Sort
from campaign.views.access import Visit, for_staff
from campaign.views.proposals import being_edited
from campaign.views.responses import address, done, go, page
from jousts.forms.jousts import JoustForm
from jousts.models import Joust
from jousts.services import hosting
from jousts.services.proclamations import Terms
from jousts.views.finding import find_joust


@for_staff
def host(request: Visit, pk: int) -> HttpResponse:
    return _compose(request, get_object_or_404(request.campaign.houses, pk=pk), None)


@for_staff
def edit(request: Visit, pk: int) -> HttpResponse:
    joust = find_joust(request, pk)
    return _compose(request, joust.notice.house, joust)


@for_staff
@require_POST
def cancel(request: Visit, pk: int) -> HttpResponse:
    action = hosting.cancel(request.actor, find_joust(request, pk))
    return done(request, action)


def _compose(request: Visit, house: House, joust: Joust | None) -> HttpResponse:
    was = Terms.of(joust.notice) if joust else None
    is_post = request.method == "POST"
    proposal = being_edited(request, Sort.JOUST)
    proposed = as_posted(proposal.dispatch) if proposal else None
    form = JoustForm(request.campaign, house, request.POST if is_post else proposed, was)
    if not is_post:
        return page(request, "jousts/compose.html", form=form, joust=joust)
    terms, deed = form.terms(valid(form)), request.POST.get("deed")
    if proposal:
        sent = JoustForm(request.campaign, house, proposed, was=None)
        proposal = replace(proposal, changes=sent.changes_in(terms))
    if deed == "amend" and joust:
        action = hosting.amend(request.actor, joust, terms)
    else:
        service = hosting.announce if deed == "announce" else hosting.draft
        action = service(request.actor, terms, joust, proposal)
    return go(request, address(request.campaign, "inbox" if proposal else "desk"), action)
