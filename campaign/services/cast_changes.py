"""What befalls the cast during a campaign."""

from django.db.models import Max

from campaign.models import (
    THE_CAST,
    Allegiance,
    Alliance,
    Hold,
    House,
    Membership,
    Named,
    Occupation,
    Player,
    Purse,
    Region,
    Retirement,
)
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.services import papers, setup
from campaign.services.actions import Entry, action, retirement_of
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat


@action(Kind.CAST)
def move(entry: Entry, player: Player, house: House) -> None:
    seat = entry.seat(player)
    if seat.house == house:
        raise Refusal(f"{seat} is already in {house}.", field="house")
    setup.require_free_seat(entry, house, seat.name, field="house")
    entry.add(Membership, player=player, house=house)
    entry.changes(seat)
    entry.reads(seat.house, house)
    entry.log(f"{seat.name} left {seat.house} for {house}.")


@action(Kind.CAST)
def ally(entry: Entry, player: Player, alliance: Alliance | None) -> None:
    seat = entry.seat(player)
    if seat.alliance == alliance:
        raise Refusal(f"{seat} is already in {alliance or 'no alliance'}.", field="alliance")
    entry.add(Allegiance, player=player, alliance=alliance)
    entry.changes(seat)
    entry.reads(*filter(None, [seat.alliance, alliance]))
    entry.log(f"{seat} joined {alliance}." if alliance else f"{seat} left {seat.alliance}.")


@action(Kind.CAST)
def hold(entry: Entry, player: Player, reason: str) -> None:
    seat = entry.seat(player)
    add_hold(entry, seat, reason)
    # From High Noon they have already made the journey.
    if entry.today.keeps_secrets:
        keep_from_travelling(entry, seat)
    entry.log(f"{seat} is held: {reason}")


def add_hold(entry: Entry, seat: Seat, reason: str, *, ends_with_round: bool = False) -> None:
    for fight, part in Battlefield(entry.cast, entry.today).parts[seat.pk]:
        if fight.is_open and (part.army is Army.ATTACK or part.banners):
            sentence = f"{seat} is in {fight}, and stays in it until you take them off."
            entry.ask(Question(sentence, go_ahead="Hold them all the same"))
    entry.add(Hold, player_id=seat.pk, reason=reason, ends_with_round=ends_with_round)
    entry.changes(seat)


def keep_from_travelling(entry: Entry, seat: Seat) -> None:
    """Whatever was entered first, a player who is held goes nowhere (P4)."""
    papers.set_aside(entry, seat)
    if occupation := Occupation.objects.current(entry.today.round).get(seat.pk):
        sentence = f"{seat} is {occupation.reason}, and stays there until you withdraw them."
        entry.ask(Question(sentence, go_ahead="Hold them all the same"))


def release_with_the_round(entry: Entry) -> list[str]:
    """Returns a sentence for each player released."""
    holds = Hold.objects.filter(player__campaign=entry.campaign)
    latest = holds.order_by().values("player").annotate(latest=Max("pk")).values("latest")
    ending = holds.filter(pk__in=latest, ends_with_round=True).values_list("player", flat=True)
    seats = entry.cast.only(ending).values()
    for seat in seats:
        entry.add(Hold, player_id=seat.pk)
        entry.changes(seat, THE_CAST)
    return [f"{seat} was released." for seat in seats]


@action(Kind.CAST)
def release(entry: Entry, player: Player) -> None:
    seat = entry.seat(player)
    if not seat.held:
        raise Refusal(f"{seat} is not held.")
    entry.add(Hold, player=player)
    entry.changes(seat)
    entry.log(f"{seat} was released.")


@action(Kind.SETUP, undoable=False)
def retire(entry: Entry, thing: Named) -> None:
    if reason := _still_in_use(entry, thing):
        raise Refusal(f"{thing} cannot be retired while {reason}.")
    draws = entry.campaign.actions.filter(kind=Kind.DRAW, round_number=entry.today.number)
    if draws.standing().filter(subjects__name=thing.subject).exists():
        ask_before_retiring_from_a_draw(entry, thing)
    _set_retired(entry, thing, retired=True)
    entry.log_private(f"{thing} was retired.")


def ask_before_retiring_from_a_draw(entry: Entry, rider: object) -> None:
    sentence = f"{rider} is in the draw. Any match that they still have will wait for a walkover."
    entry.ask(Question(sentence, go_ahead="Retire them all the same"))


@action(Kind.SETUP, undoable=False)
def restore(entry: Entry, thing: Named) -> None:
    if isinstance(thing, Player) and (house := entry.cast.seats[thing.pk].house).retired:
        raise Refusal(f"Restore {house} first.")
    _set_retired(entry, thing, retired=False)
    entry.log_private(f"{thing} was restored.")


def _set_retired(entry: Entry, thing: Named, *, retired: bool) -> None:
    thing.retired = retired
    thing.save(update_fields=["retired"])
    entry.add(Retirement, member=thing.subject, is_retired=retired)
    entry.changes(thing)
    if isinstance(thing, Player):
        entry.changes(retirement_of(thing.pk))


def _still_in_use(entry: Entry, thing: Named) -> str:
    cast = entry.cast
    battlefield = Battlefield(cast, entry.today)
    occupied = battlefield.occupied
    for fight in battlefield.fights.values():
        is_in = isinstance(thing, Player) and thing.pk in fight.fighters
        if fight.is_open and (is_in or thing in (fight.order.region, fight.order.house)):
            return f"in {fight}"
    if isinstance(thing, Region):
        if any(occupation.venue == thing for occupation in occupied.values()):
            return "it is a venue this round"
        return "it has a holder" if cast.lands[thing.pk].holder_id else ""
    assert isinstance(thing, Player | House | Alliance)
    if Purse.objects.get(escrow_for=thing.purse_id).tokens:
        return "tokens are in escrow"
    if not isinstance(thing, Player):
        has_members = any(thing in (seat.house, seat.alliance) for seat in cast.playing)
        return "it has members" if has_members else ""
    if thing.pk in occupied:
        return occupied[thing.pk].reason
    if any(banner.custody is not Custody.KEPT for banner in battlefield.banners_of[thing.pk]):
        return "banners are on loan"
    held = [land.region for land in cast.lands.values() if land.holder_id == thing.pk]
    return f"holding {held[0]}" if held else ""
