from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Dispatch
from campaign.rules.dispatches import Sort
from campaign.services.dispatches import Proposal
from campaign.views.access import Visit


def being_edited(request: Visit, sort: Sort) -> Proposal | None:
    """The dispatch that Control has opened in their own form, which its address names."""
    if not (asked := request.GET.get("dispatch")):
        return None
    if not (asked.isdecimal() and len(asked) < 19):
        raise Http404
    found = get_object_or_404(Dispatch, round__campaign=request.campaign, sort=sort, pk=asked)
    return Proposal(found, is_edited=True)
