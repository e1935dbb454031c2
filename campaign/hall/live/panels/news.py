"""What has just happened to a player's tokens and land."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.db.models import OuterRef, Q, Subquery

from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.panels.personal import named, paid
from campaign.hall.live.state import CampaignState
from campaign.models import Gift, Region, Title
from campaign.rules.kinds import CORRECTING, Kind
from campaign.rules.tokens import Tokens
from campaign.services import statements
from campaign.services.cast import Cast
from campaign.services.statements import StatementLine
from campaign.templatetags.marks import signed
from campaign.views.access import Access

ITEMS_SHOWN = 3
# A bout moves tokens three or four times, and is one item.
LINES_READ = 12


@dataclass(frozen=True)
class Item:
    action_id: int
    # Tells apart the items of one action.
    about: str
    round_number: int
    headline: str
    detail: str = ""


def news(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    cast = state.cast
    lines = statements.latest([cast.seats[pk].purse_id for pk in players], LINES_READ)
    gifts, land = _gifts_among(lines), _about_land(cast, players)
    contexts = {}
    for pk in players:
        items = [*land[pk], *_about_tokens(cast, pk, lines[cast.seats[pk].purse_id], gifts)]
        items.sort(key=lambda item: -item.action_id)
        contexts[pk] = {"items": tuple(items[:ITEMS_SHOWN])}
    return contexts


def _gifts_among(lines: dict[int, list[StatementLine]]) -> dict[int, Gift]:
    """By action."""
    actions = [one.line.action for each in lines.values() for one in each]
    ids = {action.pk for action in actions if action.kind == Kind.GIFT}
    return {gift.action_id: gift for gift in Gift.objects.filter(action__in=ids)}


def _about_tokens(
    cast: Cast, player_id: int, lines: list[StatementLine], gifts: dict[int, Gift]
) -> Iterator[Item]:
    moving = (one for one in lines if one.change and one.line.action.kind != Kind.SETUP)
    for action_id, together in groupby(moving, key=lambda one: one.line.action_id):
        last, *earlier = together
        if not (change := sum((one.change for one in earlier), last.change)):
            continue
        reasons = dict.fromkeys(one.line.reason for one in (*reversed(earlier), last))
        headline, detail = _signed(change), " · ".join(reasons)
        if gift := gifts.get(action_id):
            is_mine = gift.giver_id == player_id
            other = cast.seats[gift.receiver_id if is_mine else gift.giver_id]
            headline = f"You gave {other} {gift.tokens}" if is_mine else f"{headline} from {other}"
            detail = gift.words and f"“{gift.words}”"
        yield Item(action_id, "tokens", last.line.action.round_number, headline, detail)


def _signed(change: Tokens) -> str:
    amounts = {"renown": change.renown, "infamy": change.infamy}
    return ", ".join(f"{signed(amount)} {token}" for token, amount in amounts.items() if amount)


def _about_land(cast: Cast, players: Collection[int]) -> dict[int, list[Item]]:
    earlier = Title.objects.filter(region=OuterRef("region"), pk__lt=OuterRef("pk"))
    titles = (
        Title.objects.filter(region__campaign=cast.campaign)
        .exclude(action__kind=Kind.SETUP)
        .annotate(former=Subquery(earlier.order_by("-pk").values("holder")[:1]))
        .filter(Q(holder__in=players) | Q(former__in=players))
    )
    items = defaultdict(list)
    for action_id, number, kind, region_id, holder, former in titles.values_list(
        "action", "action__round_number", "action__kind", "region", "holder", "former"
    ):
        if holder == former:
            continue
        region, about = cast.lands[region_id].region, f"region-{region_id}"
        came_from = f"It was held by {cast.seats[former]}." if former else ""
        went_to = f"It passed to {cast.seats[holder]}." if holder else ""
        gained, lost = f"You gained {region}", f"You lost {region}"
        if kind in CORRECTING:
            gained, lost = f"Put right: you hold {region}", f"Put right: you do not hold {region}"
        items[holder].append(Item(action_id, about, number, gained, came_from))
        items[former].append(Item(action_id, about, number, lost, went_to))
    return items


def _concerned(state: CampaignState, changes: Changes) -> set[int]:
    return {*paid(state, changes), *(named(state, changes) if changes.ids(Region) else ())}


PANELS = [Panel("news", Access.PLAYER, news, (), _concerned, is_plain=True)]
