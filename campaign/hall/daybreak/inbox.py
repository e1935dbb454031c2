"""What waits in Control's inbox, each read by Control's own form and checked as it stands now."""

from dataclasses import dataclass, field

from campaign.forms.dispatches import as_posted
from campaign.forms.orders import OrderForm
from campaign.models import Banner, Campaign, Dispatch, Player
from campaign.rules.battles import Army
from campaign.rules.dispatches import OUT_OF_DATE, Sort
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted, listed
from campaign.services import occupations
from campaign.services.battlefield import orders
from campaign.services.battlefield.recruits import recruit
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat
from campaign.services.today import Today
from jousts.forms.jousts import JoustForm
from jousts.services import hosting, land
from jousts.services.round_jousts import RoundJousts


@dataclass(frozen=True)
class Letter:
    dispatch: Dispatch
    sender: Seat
    heading: str
    lines: list[str] = field(default_factory=list)
    # What would be refused, or looks like a slip.
    warnings: list[str] = field(default_factory=list)


def unsettled(campaign: Campaign, today: Today) -> list[Dispatch]:
    """An order lapses with its round."""
    found = Dispatch.objects.filter(round__campaign=campaign).unsettled().whole()
    return [one for one in found if one.sort != Sort.ORDER or one.round == today.round]


def is_due(dispatch: Dispatch, today: Today) -> bool:
    kept_for = dispatch.response.kept_for if dispatch.response else None
    return kept_for is None or kept_for <= today.number


def order_form(campaign: Campaign, dispatch: Dispatch) -> OrderForm:
    return OrderForm(campaign, as_posted(dispatch))


def joust_form(campaign: Campaign, dispatch: Dispatch) -> JoustForm:
    house = campaign.houses.get(pk=dispatch.content["house"][0])
    return JoustForm(campaign, house, as_posted(dispatch), was=None)


def banners_for(battlefield: Battlefield, dispatch: Dispatch, form: OrderForm) -> list[Banner]:
    """The sender names their own. Each supporter brings all of theirs that may attack.

    One that has since left the sender's hands is left out, or it would bring a stranger with it.
    """
    said = form.cleaned_data
    supporters = [player for player in said["players"] if player.pk != dispatch.sender_id]
    brought = [recruit(battlefield, battlefield.cast.seats[p.pk], Army.ATTACK) for p in supporters]
    sender = battlefield.cast.seats[dispatch.sender_id]
    in_hand = {one.banner for one in battlefield.banners_of[sender.pk] if one.carrier == sender}
    own = [banner for banner in said["banners"] if banner in in_hand]
    return [*own, *(usable.banner for one in brought for usable in one.usable)]


def read(dispatch: Dispatch, battlefield: Battlefield, round_jousts: RoundJousts) -> Letter:
    sender = battlefield.cast.seats[dispatch.sender_id]
    if dispatch.sort == Sort.ORDER:
        return _order(dispatch, sender, battlefield)
    if dispatch.sort == Sort.JOUST:
        return _joust(dispatch, sender, battlefield, round_jousts)
    return Letter(dispatch, sender, f"A note from {sender}", dispatch.content["words"].splitlines())


def _order(dispatch: Dispatch, sender: Seat, battlefield: Battlefield) -> Letter:
    cast, form = battlefield.cast, order_form(battlefield.cast.campaign, dispatch)
    if not form.is_valid():
        return Letter(dispatch, sender, f"An order from {sender}", warnings=[OUT_OF_DATE])
    plan, players = form.plan(), list[Player](form.cleaned_data["players"])
    banners = banners_for(battlefield, dispatch, form)
    party = [recruit(battlefield, cast.seats[player.pk], Army.ATTACK) for player in players]
    lines = [f"{listed(party)}, with {counted(len(banners), 'banner')}."]
    if plan.base:
        lines.append(f"From {plan.base}.")
        places, base = battlefield.places, plan.base.pk
        if away := [one for one in party if places.get(one.seat.pk, base) != base]:
            lines.append(f"Not there, by the papers so far: {listed(away)}.")
    lines += [f"To be held by {cast.seats[plan.holder.pk]}."] if plan.holder else []
    lines += [f"Further objective: {words}" for words in plan.objectives]

    usable = {
        one.banner
        for each in (*party, recruit(battlefield, sender, Army.ATTACK))
        for one in each.usable
    }
    warnings = [one.why_not for one in party if one.why_not]
    warnings += [
        f"The {banner} is not free to attack." for banner in banners if banner not in usable
    ]
    gone = [banner for banner in form.cleaned_data["banners"] if banner not in banners]
    warnings += [f"{sender} no longer has the {banner}, so it is left out." for banner in gone]
    warnings += orders.doubts(battlefield, plan, land.staked_regions(battlefield.today.round))
    return Letter(dispatch, sender, f"{plan.house} attacks {plan.region}", lines, warnings)


def _joust(
    dispatch: Dispatch, sender: Seat, battlefield: Battlefield, round_jousts: RoundJousts
) -> Letter:
    cast, form = battlefield.cast, joust_form(battlefield.cast.campaign, dispatch)
    if not form.is_valid():
        return Letter(dispatch, sender, f"A joust from {sender}", warnings=[OUT_OF_DATE])
    terms = form.terms(form.cleaned_data)
    warnings = [objection.sentence for objection in hosting.against_venue(cast, terms)]
    # After Dawn it can only be a draft, which binds nobody this round.
    for host in terms.hosts if battlefield.today.time_of_day is TimeOfDay.DAWN else ():
        seat = cast.seats[host.pk]
        warnings += [
            objection.sentence for objection in occupations.against_occupying(battlefield, seat)
        ]
        if host.pk in round_jousts.joust_of:
            warnings.append(f"{seat} is already at {round_jousts.joust_of[host.pk]}.")
    heading = f"{terms.house} hosts a joust at {terms.venue}"
    return Letter(dispatch, sender, heading, terms.details(cast), warnings)
