"""What Control changed in an order from a phone, as its sender may be told it (J8)."""

from campaign.forms.orders import OrderForm
from campaign.hall.daybreak import inbox
from campaign.hall.daybreak.inbox import Troops
from campaign.models import Dispatch
from campaign.rules.dispatches import OUT_OF_DATE, changes
from campaign.rules.wording import counted, listed
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat


def to_order(battlefield: Battlefield, dispatch: Dispatch, edited: OrderForm) -> list[str]:
    sender = battlefield.cast.seats[dispatch.sender_id]
    sent = inbox.order_form(battlefield.cast.campaign, dispatch)
    if not sent.is_valid():
        return [OUT_OF_DATE]
    said = edited.cleaned_data
    offered = inbox.troops_of(battlefield, dispatch, sent)
    taken = Troops(said["players"], said["banners"], said["expected"])
    was = _particulars(battlefield, sent.plan(), offered, sender)
    now = _particulars(battlefield, edited.plan(), taken, sender)
    if sender not in _attackers(battlefield, taken):
        # An order is secret from whoever it does not name, even from one who proposed it.
        headings = [heading.lower() for heading in now if now[heading] != was[heading]]
        return [f"Changed: {listed(headings)}. You are not in the attack."] if headings else []
    told = changes(was, now)
    if len(taken.banners) != len(offered.banners):
        told.append(f"It has {counted(len(taken.banners), 'banner')} in all.")
    return told


def _particulars(
    battlefield: Battlefield, plan: Plan, troops: Troops, sender: Seat
) -> dict[str, str]:
    """Only the sender's banners are named, since whose the others bear may be a secret loan."""
    located, seats = battlefield.banners, battlefield.cast.seats
    expected = sorted(str(seats[player.pk]) for player in troops.expected)
    own = [str(b) for b in troops.banners if b.pk in located and located[b.pk].carrier == sender]
    return {
        "Target": str(plan.region),
        "Base": str(plan.base or ""),
        "House": str(plan.house),
        "Attackers": listed(sorted(map(str, _attackers(battlefield, troops)))),
        "Expected": listed(expected) if expected else "",
        "Your banners": listed(sorted(own)) if own else "",
        "Holder": str(seats[plan.holder.pk]) if plan.holder else "",
        "Further objectives": "; ".join(plan.objectives),
        "Table": plan.table,
    }


def _attackers(battlefield: Battlefield, troops: Troops) -> list[Seat]:
    """A banner brings whoever has it."""
    located = battlefield.banners
    ids = {player.pk for player in troops.players}
    ids |= {located[banner.pk].carrier.pk for banner in troops.banners if banner.pk in located}
    return [battlefield.cast.seats[pk] for pk in ids]
