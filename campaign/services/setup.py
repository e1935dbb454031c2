"""Making a campaign and its cast. These are edited in place, so there is nothing to undo."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from django.conf import settings
from django.core.validators import slug_re
from django.db import models, transaction
from django.utils.text import slugify

from campaign.models import (
    Account,
    Action,
    Allegiance,
    Alliance,
    Banner,
    Campaign,
    House,
    Membership,
    Named,
    Player,
    Purse,
    Region,
    Renaming,
)
from campaign.models.fields import NAME_LENGTH
from campaign.rules import heraldry
from campaign.rules.kinds import Kind
from campaign.rules.names import same_name
from campaign.rules.refusal import Refusal
from campaign.rules.results import Cause, Reckoning
from campaign.rules.tokens import Tokens
from campaign.services import ledger, practice, settlements, signin
from campaign.services.actions import Actor, Entry, action

SLUG_SECRET_BYTES = 10
# Leaves room for a hyphen and the secret.
SLUG_LENGTH = NAME_LENGTH - 1 - 2 * SLUG_SECRET_BYTES


@transaction.atomic
def create_campaign(name: str, by: Account | None, *, slug: str = "", key: str = "") -> Campaign:
    if key and (repeated := Action.objects.filter(revision=1, key=key).first()):
        return repeated.campaign
    campaign = Campaign.objects.create(name=name, slug=slug or _free_slug(name))
    ledger.open_purses(campaign, Purse.Kind.BANK)
    log_creation(replace(control(campaign, by), key=key))
    campaign.refresh_from_db()
    return campaign


def control(campaign: Campaign, account: Account | None = None) -> Actor:
    """For a command, which nobody is there to ask. With no account, it was run at the console."""
    return Actor(campaign, account.name if account else "Control", account, is_sure=True)


@action(Kind.SETUP, undoable=False)
def log_creation(entry: Entry) -> None:
    entry.log_private(f"{entry.campaign} was founded.")


def free_arms(campaign: Campaign) -> Iterator[dict[str, str]]:
    return heraldry.new_arms(campaign.houses.values_list("field", flat=True))


@action(Kind.SETUP, undoable=False)
def add_house(entry: Entry, name: str, arms: Mapping[str, str] | None = None) -> None:
    _require_free_name(entry, House, name)
    [purse] = ledger.open_purses(entry.campaign, Purse.Kind.HOUSE)
    arms = arms or next(free_arms(entry.campaign))
    entry.action.about = entry.campaign.houses.create(name=name, purse=purse, **arms).subject
    entry.log_private(f"House {name} was added.")


@action(Kind.SETUP, undoable=False)
def add_alliance(entry: Entry, name: str) -> None:
    _require_free_name(entry, Alliance, name)
    [purse] = ledger.open_purses(entry.campaign, Purse.Kind.ALLIANCE)
    entry.action.about = entry.campaign.alliances.create(name=name, purse=purse).subject
    entry.log_private(f"The alliance {name} was added.")


@action(Kind.SETUP, undoable=False)
def add_region(entry: Entry, name: str, home: House | None, holder: Player | None = None) -> None:
    _require_free_name(entry, Region, name)
    region = entry.campaign.regions.create(name=name, home=home)
    give_regions(entry, {region.pk: holder.pk if holder else None})
    entry.add(Banner, campaign=entry.campaign, region=region)
    entry.action.about = region.subject
    whose = f"home to {home}" if home else "as neutral land"
    entry.log_private(f"The region {name} was added, {whose}.")


@action(Kind.SETUP, undoable=False)
def add_player(
    entry: Entry, name: str, house: House, person: str = "", alliance: Alliance | None = None
) -> None:
    require_free_seat(entry, house, name, field="name")
    practice.end(entry)
    campaign = entry.campaign
    [purse] = ledger.open_purses(campaign, Purse.Kind.PLAYER)
    player = campaign.players.create(name=name, person=person, purse=purse, code=signin.free_code())
    entry.add(Membership, player=player, house=house)
    entry.add(Allegiance, player=player, alliance=alliance)
    opening = Tokens(campaign.opening_renown, campaign.opening_infamy)
    fill_purses(entry, {purse.pk: opening})
    # Nothing earlier concerned a new purse, so its filling should block no undo.
    entry.subjects.clear()
    entry.action.about = player.subject
    entry.log_private(f"{name} took a seat in {house}.", to=[player.pk])


@action(Kind.SETUP, undoable=False)
def edit(entry: Entry, thing: Named, values: Mapping[str, Any]) -> None:
    """Change a name or colours."""
    thing.refresh_from_db()
    was, name = thing.name, values.get("name", thing.name)
    # Stored data may hold two spellings of one name, and each can keep its own.
    if name != was:
        _require_free_to_rename(entry, thing, name)
        entry.add(Renaming, old=was, new=name)
        if isinstance(thing, Player):
            practice.end(entry)
    save(thing, values)
    entry.log_private(f"{was} was edited." if name == was else f"{was} was renamed {name}.")


def fill_purses(
    entry: Entry, changes: Mapping[int, Tokens], reason: str = "Opening tokens"
) -> None:
    """From the bank, or back to it."""
    if movements := ledger.against_the_bank(entry.campaign, changes):
        settlements.settle(entry, Cause.SETUP, Reckoning(reason, movements=movements))


def give_regions(entry: Entry, holders: Mapping[int, int | None]) -> None:
    """Each with its banner. Both regions and holders are ids."""
    if holders:
        settlements.settle(entry, Cause.SETUP, Reckoning("", titles=holders, moves_banners=True))


def require_slug(slug: str) -> None:
    if not slug_re.fullmatch(slug) or len(slug) > NAME_LENGTH:
        raise Refusal(f"A campaign's slug is up to {NAME_LENGTH} letters, digits and hyphens.")


def require_free_seat(
    entry: Entry, house: House, name: str, *, field: str, besides: Player | None = None
) -> None:
    ever_in = Membership.objects.filter(house=house).values_list("player", flat=True)
    for seat in entry.cast.only(ever_in).values():
        same = seat.house == house and same_name(seat.name, name)
        if same and (besides is None or seat.pk != besides.pk):
            raise Refusal(f"{house} already has a character called {seat.name}.", field=field)


def namesake(entry: Entry, model: type[Named], name: str, besides: Named | None) -> Named | None:
    """Another of its kind in this campaign that has the same name, however it is spelt."""
    for other in model._default_manager.filter(campaign=entry.campaign):
        if other != besides and same_name(other.name, name):
            return other
    return None


def _require_free_name(
    entry: Entry, model: type[Named], name: str, besides: Named | None = None
) -> None:
    if other := namesake(entry, model, name, besides):
        raise Refusal(f"This campaign already has {other}. Choose another name.", field="name")


def _require_free_to_rename(entry: Entry, thing: Named, name: str) -> None:
    if isinstance(thing, Player):
        house = entry.cast.seats[thing.pk].house
        require_free_seat(entry, house, name, field="name", besides=thing)
    else:
        _require_free_name(entry, type(thing), name, besides=thing)


def save(row: models.Model, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=values)


def _free_slug(name: str) -> str:
    stem = slugify(name)[:SLUG_LENGTH] or "campaign"
    if settings.HOSTED:
        # Its Herald and JSON need no sign-in, so the address is all that keeps strangers out.
        return f"{stem}-{secrets.token_hex(SLUG_SECRET_BYTES)}"
    taken = set(Campaign.objects.values_list("slug", flat=True))
    slugs = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(slug for slug in slugs if slug not in taken)
