from dataclasses import dataclass
from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.models import House
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today
from campaign.views.access import Visit, for_player, for_staff
from campaign.views.responses import address, done, done_quietly, page
from jousts.display.proclamations import Proclamation
from jousts.forms.jousts import OwnReplyForm, ReplyForm
from jousts.models import Joust
from jousts.services import replies
from jousts.services.round_jousts import RoundJousts
from jousts.views.finding import find_joust


@dataclass(frozen=True)
class Guest:
    seat: Seat
    is_host: bool
    attending: bool | None
    why_not: str


@for_staff
def guest_list(request: Visit, pk: int) -> HttpResponse:
    joust, cast = find_joust(request, pk), Cast(request.campaign)
    if joust.is_draft:
        return redirect(address(request.campaign, "edit-joust", pk))
    proclamation = Proclamation.of(joust, cast)
    houses, today = _guests(joust, proclamation, cast), Today.of(request.campaign)
    return page(
        request, "jousts/guests.html", proclamation=proclamation, houses=houses, today=today
    )


@for_staff
@require_POST
def record(request: Visit, pk: int) -> HttpResponse:
    joust = find_joust(request, pk)
    said = valid(ReplyForm(request.campaign, request.POST))
    service = replies.attend if said["attending"] else replies.decline
    return done(request, service(request.actor, joust, list(said["players"])))


@for_player
@require_POST
def reply(request: Visit, pk: int) -> HttpResponse:
    # To a player, a draft must look like no joust at all.
    announced = Joust.objects.filter(campaign=request.campaign, announcement__isnull=False)
    joust = get_object_or_404(announced, pk=pk)
    said = valid(OwnReplyForm(request.campaign, request.POST))
    service = replies.attend if said["attending"] else replies.decline
    service(request.actor, joust, [request.player])
    return done_quietly()


def _guests(
    joust: Joust, proclamation: Proclamation, cast: Cast
) -> list[tuple[House, list[Guest], list[int]]]:
    """House by House, with who in each is free to reply. Houses with anyone free come first."""
    joust_of = RoundJousts(joust.announcement.round).joust_of
    hosts, answers = joust.host_ids, joust.answers

    def why_not(seat: Seat) -> str:
        if joust_of.get(seat.pk, joust) != joust:
            return f"at {joust_of[seat.pk]}"
        if seat.held:
            return f"held ({seat.held})"
        return "" if proclamation.terms.invites(seat) else "not invited"

    houses = []
    for house, seats in groupby(cast.playing, key=lambda seat: seat.house):
        guests = [Guest(s, s.pk in hosts, answers.get(s.pk), why_not(s)) for s in seats]
        houses.append((house, guests, [g.seat.pk for g in guests if not (g.is_host or g.why_not)]))
    return sorted(houses, key=lambda row: not row[2])
