"""Rows named in an address, which must belong to the campaign named in it."""

from django.shortcuts import get_object_or_404

from campaign.views.access import Visit
from jousts.models import Bout, Joust


def find_joust(request: Visit, pk: int) -> Joust:
    return get_object_or_404(Joust.objects.whole(), campaign=request.campaign, pk=pk)


def find_bout(request: Visit, pk: int) -> Bout:
    return get_object_or_404(Bout, round__campaign=request.campaign, pk=pk)
