"""What has just happened to a player's tokens and land."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from campaign.hall.chronicle import events
from campaign.hall.chronicle.events.contests import DuelEvent
from campaign.hall.chronicle.events.event import Event
from campaign.hall.chronicle.events.givings import AwardEvent, GiftEvent
from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.phone.panels.personal import named, paid
from campaign.models import Payout, Settlement
from campaign.models.prepared import Prepared
from campaign.rules.results import Cause
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast, Seat
from campaign.templatetags.marks import change_in_tokens
from campaign.views.access import Access

ITEMS_SHOWN = 3


@dataclass(frozen=True)
class Item:
    result_id: int
    # Tells apart the items of one result.
    about: str
    round_number: int
    headline: str
    detail: str = ""


def news(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    cast, latest = state.cast, _latest_results(state.cast, set(players))
    items: dict[int, list[Item]] = {pk: [] for pk in players}
    for event in reversed(events.of_results(cast, latest)):
        for pk in latest[event.result.pk]:
            items[pk] += _items(event, cast.seats[pk])
    return {pk: {"items": tuple(own[:ITEMS_SHOWN])} for pk, own in items.items()}


def _latest_results(cast: Cast, players: set[int]) -> dict[int, set[int]]:
    """By result, those of the players for whom it may be among the last few."""
    concerned = defaultdict(set)
    for result, purse in _latest_payouts([cast.seats[pk].purse_id for pk in players]):
        concerned[result].add(cast.purse_owners[purse])
    # A duel is news even when it moves no tokens.
    for result, *duellists in _duels(players):
        concerned[result].update(players.intersection(duellists))
    for passing in cast.passings:
        if theirs := players.intersection(passing.player_ids):
            concerned[passing.grant.result_id].update(theirs)
    return concerned


@Prepared
def _latest_payouts(purse_ids: Collection[int]) -> QuerySet[Payout, tuple[int, int]]:
    standing = Payout.objects.filter(purse__in=purse_ids, settlement__replaced_by=None)
    latest_first = ["-settlement__round_number", "-settlement__place", "-settlement__cause"]
    aged = standing.exclude(settlement__cause=Cause.SETUP).annotate(
        age=Window(RowNumber(), partition_by=F("purse"), order_by=latest_first)
    )
    return aged.filter(age__lte=ITEMS_SHOWN).values_list("settlement", "purse")


@Prepared
def _duels(players: Collection[int]) -> QuerySet[Settlement, tuple[int, int, int]]:
    theirs = Q(duels__caller__in=players) | Q(duels__called__in=players)
    fought = Settlement.objects.counting().filter(theirs, cause=Cause.DUEL)
    return fought.values_list("pk", "duels__caller", "duels__called")


def _items(event: Event, seat: Seat) -> Iterator[Item]:
    pk, number = event.result.pk, event.result.round_number
    for transfer in event.transfers:
        if seat.pk in transfer.player_ids:
            said = transfer.headline_for(seat.pk), transfer.detail_for(seat.pk)
            yield Item(pk, f"region-{transfer.region.pk}", number, *said)
    if not event.is_news:
        return
    if change := event.paid_to(seat):
        yield Item(pk, "tokens", number, *_about_tokens(event, seat, change))
    elif isinstance(event, DuelEvent):
        yield Item(pk, "duel", number, event.told_to(seat.pk))


def _about_tokens(event: Event, seat: Seat, change: Tokens) -> tuple[str, str]:
    """A headline and its detail."""
    headline = change_in_tokens(change)
    if isinstance(event, AwardEvent):
        return headline, event.result.words
    if isinstance(event, GiftEvent):
        gift = event.gift
        words = gift.words and f"“{gift.words}”"
        if gift.giver == seat:
            return f"You gave {gift.receiver} {gift.tokens}", words
        return f"{headline} from {gift.giver}", words
    return headline, event.told_to(seat.pk)


def _concerned(state: CampaignState, changes: Changes) -> set[int]:
    names_them = changes.outdate({Aspect.LAND, Aspect.DUELS})
    return {*paid(state, changes), *(named(state, changes) if names_them else ())}


PANELS = [Panel("news", Access.PLAYER, news, (), _concerned, is_plain=True)]
