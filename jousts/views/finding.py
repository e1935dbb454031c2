"""Rows named in an address, which must belong to the campaign named in it."""

from django.shortcuts import get_list_or_404, get_object_or_404

from campaign.views.access import Visit
from jousts.models import Bout, Challenge, Contender, Duel, Joust, Rider
from jousts.rules.sides import Side


def find_joust(request: Visit, pk: int) -> Joust:
    return get_object_or_404(Joust.objects.whole(), campaign=request.campaign, pk=pk)


def find_bout(request: Visit, pk: int) -> Bout:
    return get_object_or_404(Bout, round__campaign=request.campaign, pk=pk)


def find_challenge(request: Visit, pk: int) -> Challenge:
    return get_object_or_404(Challenge, joust__campaign=request.campaign, pk=pk)


def find_duel(request: Visit, pk: int) -> Duel:
    return get_object_or_404(Duel, round__campaign=request.campaign, pk=pk)


def find_own_bout(request: Visit, pk: int) -> tuple[Bout, Side]:
    rider = get_object_or_404(Rider, bout=pk, player=request.player)
    return rider.bout, Side(rider.side)


def find_own_challenge(request: Visit, pk: int) -> tuple[Challenge, Side]:
    rider, *_ = get_list_or_404(Contender, challenge=pk, player=request.player)
    return rider.challenge, Side(rider.side)
