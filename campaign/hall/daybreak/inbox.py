"""What waits in Control's inbox, each read by Control's own form and checked as it stands now."""

from collections.abc import Sequence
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


@dataclass(frozen=True)
class Troops:
    """Who and what an order commits, and whom it only expects."""

    players: Sequence[Player]
    banners: Sequence[Banner]
    expected: Sequence[Player]


def unsettled(campaign: Campaign, today: Today) -> list[Dispatch]:
    """An order lapses with its round."""
    found = Dispatch.objects.filter(round__campaign=campaign).unsettled().whole()
    return [one for one in found if one.sort != Sort.ORDER or one.round == today.round]


def is_due(dispatch: Dispatch, today: Today) -> bool:
    kept_for = dispatch.response.kept_for if dispatch.response else None
    return kept_for is None or kept_for <= today.number


def count_due(campaign: Campaign, today: Today) -> int:
    return sum(is_due(dispatch, today) for dispatch in unsettled(campaign, today))


def order_form(campaign: Campaign, dispatch: Dispatch) -> OrderForm:
    return OrderForm(campaign, as_posted(dispatch))


def joust_form(campaign: Campaign, dispatch: Dispatch) -> JoustForm:
    house = campaign.houses.get(pk=dispatch.content["house"][0])
    return JoustForm(campaign, house, as_posted(dispatch), was=None)


def troops_of(battlefield: Battlefield, dispatch: Dispatch, form: OrderForm) -> Troops:
    """An order binds only its sender, and the others whom it names are expected (B1).

    A banner that has since left the sender's hands is left out, or it would bring a stranger.
    """
    said, sender = form.cleaned_data, battlefield.cast.seats[dispatch.sender_id]
    in_hand = {one.banner for one in battlefield.banners_of[sender.pk] if one.carrier == sender}
    return Troops(
        players=[player for player in said["players"] if player.pk == sender.pk],
        banners=[banner for banner in said["banners"] if banner in in_hand],
        expected=[player for player in said["players"] if player.pk != sender.pk],
    )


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
    plan, troops = form.plan(), troops_of(battlefield, dispatch, form)
    own, banners = recruit(battlefield, sender, Army.ATTACK), troops.banners
    is_in_it = bool(troops.players or banners)
    supporters = [recruit(battlefield, cast.seats[one.pk], Army.ATTACK) for one in troops.expected]
    lines = [f"{sender}, with {counted(len(banners), 'banner')}."] if is_in_it else []
    if supporters:
        lines.append(f"Expected, and not bound: {listed(supporters)}.")
    if plan.base:
        lines.append(f"From {plan.base}.")
        places, base = battlefield.places, plan.base.pk
        named = [own, *supporters] if is_in_it else supporters
        if away := [one for one in named if places.get(one.seat.pk, base) != base]:
            lines.append(f"Not there, by the papers so far: {listed(away)}.")
    lines += [f"To be held by {cast.seats[plan.holder.pk]}."] if plan.holder else []
    lines += [f"Further objective: {words}" for words in plan.objectives]
    lines += [one.why_not for one in supporters if one.why_not]

    usable = {one.banner for one in own.usable}
    warnings = [own.why_not] if is_in_it and own.why_not else []
    warnings += [
        f"The {banner} is not free to attack." for banner in banners if banner not in usable
    ]
    gone = [banner for banner in form.cleaned_data["banners"] if banner not in banners]
    warnings += [f"{sender} no longer has the {banner}, so it is left out." for banner in gone]
    warnings += [objection.sentence for objection in orders.against_base(cast, plan)]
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
    warnings += filter(None, [hosting.missing_sheets(cast, terms)])
    heading = f"{terms.house} hosts a joust at {terms.venue}"
    return Letter(dispatch, sender, heading, terms.details(cast), warnings)
