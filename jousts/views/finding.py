"""Rows named in an address, which must belong to the campaign named in it."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models.prepared import Prepared
from campaign.views.access import Visit
from campaign.views.responses import found
from jousts.models import Bout, Challenge, Contender, Duel, Joust, Rider
from jousts.rules.sides import Side


def find_joust(request: Visit, pk: int) -> Joust:
    return get_object_or_404(Joust.objects.whole(), campaign=request.campaign, pk=pk)


def find_bout(request: Visit, pk: int) -> Bout:
    return found(_bout.first(request.campaign.pk, pk))


def find_challenge(request: Visit, pk: int) -> Challenge:
    return found(_challenge.first(request.campaign.pk, pk))


def find_duel(request: Visit, pk: int) -> Duel:
    return get_object_or_404(Duel, round__campaign=request.campaign, pk=pk)


def find_own_bout(request: Visit, pk: int) -> tuple[Bout, Side]:
    rider = found(_rider.first(pk, request.player.pk))
    return rider.bout, Side(rider.side)


def find_own_challenge(request: Visit, pk: int) -> tuple[Challenge, Side]:
    rider = found(_contender.first(pk, request.player.pk))
    return rider.challenge, Side(rider.side)


@Prepared
def _bout(campaign_id: int, pk: int) -> QuerySet[Bout]:
    return Bout.objects.filter(round__campaign=campaign_id, pk=pk)


@Prepared
def _challenge(campaign_id: int, pk: int) -> QuerySet[Challenge]:
    return Challenge.objects.filter(joust__campaign=campaign_id, pk=pk)


@Prepared
def _rider(bout_id: int, player_id: int) -> QuerySet[Rider]:
    return Rider.objects.filter(bout=bout_id, player=player_id).select_related("bout")


@Prepared
def _contender(challenge_id: int, player_id: int) -> QuerySet[Contender]:
    theirs = Contender.objects.filter(challenge=challenge_id, player=player_id)
    return theirs.select_related("challenge")
