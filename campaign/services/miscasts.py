"""Mending what was entered by mistake, for as long as play has not touched it.

It is made as if it had always been so: these alone edit and remove the facts of set-up.
"""

from django.db.models import Q

from campaign.models import (
    Action,
    Allegiance,
    Alliance,
    BannerWithdrawal,
    Campaign,
    House,
    Listing,
    Membership,
    Named,
    Player,
    Purse,
    Region,
    RowChange,
    Title,
)
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from campaign.services import reliance, setup
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today


def contents(cast: Cast, thing: Named) -> list[Named]:
    """A House's players and home regions, which go wherever it does."""
    if not isinstance(thing, House):
        return []
    members = [seat.pk for seat in _members(cast, thing)]
    return [*Player.objects.filter(pk__in=members), *thing.region_set.all()]


def obstacle(cast: Cast, today: Today, thing: Named) -> str:
    """Why it is too late to call it a mistake, if it is."""
    if today.ended:
        return "The campaign has ended, so its cast stays as it was."
    things = [thing, *contents(cast, thing)]
    if played := reliance.last_to_rely_on(things, reliance.play(cast.campaign)):
        return f"It is too late for that, since play has touched {thing}: “{played}”"
    if _is_in_past_standings(cast, thing):
        return f"It is too late for that, since {thing} is in the standings of a past round."
    return ""


def deletion_of(campaign: Campaign, kind: type[Named], pk: int) -> Action | None:
    """If it is gone, the last action to name it is the one that removed it."""
    if kind._default_manager.filter(pk=pk).exists():
        return None
    return campaign.actions.filter(subjects__name=kind.subject_for(pk)).last()


@action(Kind.SETUP, undoable=False)
def delete(entry: Entry, thing: Named) -> None:
    thing = _untouched(entry, thing)
    others = contents(entry.cast, thing)
    for each in (*others, thing):
        _remove(entry, each)
    along = f", with {listed(others)}" if others else ""
    entry.log_private(f"{thing} was deleted{along}.")


@action(Kind.SETUP, undoable=False)
def rehouse(entry: Entry, thing: Named, house: House) -> None:
    """Put a player, a region, or all that a House has, in the House where it should have been.

    A House that is emptied so is deleted, or it would keep a place in the standings.
    """
    thing = _untouched(entry, thing)
    if house.pk not in entry.cast.houses:
        raise Refusal(f"{house} has just been deleted.", field="house")
    moving = _moving(entry, thing)
    if not moving:
        raise Refusal(f"{thing} has no players or regions to move.", field="house")
    if (was := _house_of(entry.cast, thing)) == house:
        raise Refusal(f"That is {house} already. Choose another House.", field="house")
    for each in moving:
        if isinstance(each, Player):
            setup.require_free_seat(entry, house, each.name, field="house")
            Membership.objects.filter(player=each).update(house=house)
        else:
            Region.objects.filter(pk=each.pk).update(home=house)
    entry.changes(*moving)
    entry.reads(*filter(None, [was, house]))
    moved = f"{listed(moving)} {'was' if len(moving) == 1 else 'were'} moved"
    sentence = f"{moved} from {was or 'neutral land'} to {house}."
    if isinstance(thing, House):
        # So that its name in an old sheet stands for the right House.
        Listing.objects.filter(house=thing).update(house=house)
        _remove(entry, thing)
        sentence += f" {was} was deleted."
    entry.log_private(sentence)


def _is_in_past_standings(cast: Cast, thing: Named) -> bool:
    """A round's standings count whoever was playing at its end, if only by opening tokens (C5)."""
    # Each Dawn but the first ends a round.
    dawn = cast.campaign.rounds.filter(number__gt=1).last()
    if dawn is None:
        return False
    if isinstance(thing, Player):
        return thing.membership_set.filter(action__lt=dawn.action_id).exists()
    if isinstance(thing, Region):
        return False
    # Even one with no members has a place in them.
    if _was_made_before(thing, dawn.action_id):
        return True
    if isinstance(thing, House):
        # Its members may have been in another House at the time.
        counted = Q(house=thing) | Q(player__in=[seat.pk for seat in _members(cast, thing)])
        return Membership.objects.filter(counted, action__lt=dawn.action_id).exists()
    return Allegiance.objects.filter(alliance=thing.pk, action__lt=dawn.action_id).exists()


def _was_made_before(thing: Named, action_id: int) -> bool:
    earlier = thing.campaign.actions.filter(pk__lt=action_id)
    imported = RowChange.objects.filter(model=thing._meta.label, row_id=thing.pk).values("action")
    return earlier.filter(Q(about=thing.subject) | Q(pk__in=imported)).exists()


def _members(cast: Cast, house: House) -> list[Seat]:
    return [seat for seat in cast.seats.values() if seat.house == house]


def _untouched(entry: Entry, thing: Named) -> Named:
    """The thing as it stands inside this transaction."""
    current = type(thing)._default_manager.filter(pk=thing.pk).first()
    if current is None:
        raise Refusal(f"{thing} has already been deleted.")
    if reason := obstacle(entry.cast, entry.today, current):
        raise Refusal(reason)
    return current


def _house_of(cast: Cast, thing: Named) -> House | None:
    if isinstance(thing, Player):
        return cast.seats[thing.pk].house
    if isinstance(thing, Region):
        return thing.home
    assert isinstance(thing, House)
    return thing


def _moving(entry: Entry, thing: Named) -> list[Named]:
    if isinstance(thing, House):
        return contents(entry.cast, thing)
    if not isinstance(thing, Player):
        return [thing]
    # A home region that they hold was put in the wrong House along with them.
    house, play = entry.cast.seats[thing.pk].house, reliance.play(entry.campaign)
    held = [land.region for land in entry.cast.lands.values() if land.holder_id == thing.pk]
    at_home = [region for region in held if region.home_id == house.pk]
    return [thing, *(region for region in at_home if not reliance.last_to_rely_on([region], play))]


def _remove(entry: Entry, thing: Named) -> None:
    entry.changes(thing)
    if isinstance(thing, Player | House | Alliance):
        # The ledger only ever grows, so the purse stays behind, empty.
        held = Purse.objects.get(pk=thing.purse_id).tokens
        setup.fill_purses(entry, {thing.purse_id: -held}, f"{thing} was deleted")
    if isinstance(thing, Player):
        Title.objects.filter(holder=thing).update(holder=None)
        BannerWithdrawal.objects.filter(banner__granted_to=thing).delete()
    elif isinstance(thing, Region):
        BannerWithdrawal.objects.filter(banner__region=thing).delete()
    elif isinstance(thing, Alliance):
        Allegiance.objects.filter(alliance=thing).update(alliance=None)
    elif isinstance(thing, House):
        _forget_former_members(thing)
    type(thing)._default_manager.filter(pk=thing.pk).delete()


def _forget_former_members(house: House) -> None:
    """They were always in the House that they went on to."""
    for membership in Membership.objects.filter(house=house).reverse():
        later = Membership.objects.filter(player=membership.player_id, pk__gt=membership.pk)
        membership.house = later.earliest("pk").house
        membership.save(update_fields=["house"])
