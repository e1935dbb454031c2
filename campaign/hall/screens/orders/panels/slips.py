"""The forms for what a player hands in. static/js/orders/ says whose it is."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.forms.dispatches import as_posted
from campaign.forms.orders import OrderForm
from campaign.hall.daybreak import inbox
from campaign.hall.daybreak.forms import destinations
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.hall.screens.shared.loans import loans
from campaign.models import Dispatch
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.services.battlefield.recruits import recruits
from campaign.services.cast import Seat
from campaign.views.access import Access
from jousts.models import Joust
from jousts.services.proclamations import Terms

# An alliance can have a hundred players. The rest are in the form's list.
MAX_ALLIES_OFFERED = 8


@dataclass(frozen=True)
class Guest:
    """One player, and one of this round's jousts."""

    joust: Joust
    is_host: bool
    attending: bool | None
    why_not: str
    # Those of their House who are free to reply, to do so together.
    household: list[int]


def papers_slip(state: CampaignState) -> Context:
    return {"destinations": destinations(state.campaign, state.jousts)}


def order_slip(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    """A copy's number is the order from a phone that it is filled in from, or 0."""
    sent = Dispatch.objects.filter(round__campaign=state.campaign, sort=Sort.ORDER).in_bulk(numbers)
    shared = {
        "regions": [land.region for land in state.cast.lands.values()],
        "houses": state.cast.houses.values(),
        "seats": state.cast.playing,
        "recruits": recruits(state.battlefield, state.cast.playing, Army.ATTACK),
    }
    return {
        pk: shared | {"dispatch": sent.get(pk), "form": _order_form(state, sent.get(pk))}
        for pk in numbers
    }


def _order_form(state: CampaignState, dispatch: Dispatch | None) -> OrderForm:
    if dispatch is None:
        return OrderForm(state.campaign)
    posted, form = as_posted(dispatch), inbox.order_form(state.campaign, dispatch)
    if form.is_valid():
        for name, rows in vars(inbox.troops_of(state.battlefield, dispatch, form)).items():
            posted.setlist(name, [str(row.pk) for row in rows])
    return OrderForm(state.campaign, posted)


def jousters_slip(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    """A reply and a loan. A copy's number is the player's."""
    seats = state.cast.seats
    return {pk: _jousters_slip(state, seats[pk]) if pk in seats else {} for pk in numbers}


def _jousters_slip(state: CampaignState, seat: Seat) -> Context:
    return loans(state.battlefield, seat, sees_secrets=True) | {
        "guests": [_guest(state, joust, seat) for joust in state.jousts],
        "borrowers": _likely_borrowers(state, seat),
    }


def _guest(state: CampaignState, joust: Joust, seat: Seat) -> Guest:
    terms, hosts = Terms.of(joust.notice), joust.host_ids

    def why_not(player: Seat) -> str:
        if (other := state.round_jousts.joust_of.get(player.pk, joust)) != joust:
            return f"Already at {other}."
        if player.held:
            return f"Held ({player.held})."
        return "" if terms.invites(player) else "Not invited."

    members = state.cast.members(seat.house.pk)
    return Guest(
        joust,
        is_host=seat.pk in hosts,
        attending=joust.answers.get(seat.pk),
        why_not=why_not(seat),
        household=[one.pk for one in members if not (one.pk in hosts or why_not(one))],
    )


def _likely_borrowers(state: CampaignState, lender: Seat) -> list[Seat]:
    """Allies who may attack: those who already do come first, and then the lender's own House."""
    battlefield = state.battlefield
    allies = [
        seat
        for seat in state.cast.playing
        if seat != lender and seat.allied_with(lender) and not battlefield.lord(seat).barred
    ]
    allies.sort(key=lambda seat: (not battlefield.attacks_by(seat), seat.house != lender.house))
    return allies[:MAX_ALLIES_OFFERED]


PANELS = [
    Panel("papers_slip", Access.REFEREE, single(papers_slip), {Aspect.PHASE, Aspect.JOUSTS}),
    Panel("order_slip", Access.REFEREE, order_slip, BATTLEFIELD - {Aspect.PAPERS}),
    Panel("jousters_slip", Access.REFEREE, jousters_slip, BATTLEFIELD),
]
