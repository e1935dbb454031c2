"""Whoever rides: a player, or an NPC."""

from typing import TypeAlias

from campaign.models import Player
from campaign.rules.refusal import Refusal
from campaign.services.actions import Entry
from campaign.services.cast import Cast, Seat
from jousts.models import Bout, Npc
from jousts.rules.sides import Pair, pair

# As Control names a rider, and as that rider stands now.
Entrant: TypeAlias = Player | Npc
Jouster: TypeAlias = Seat | Npc


def player_id(rider: Jouster) -> int | None:
    return rider.pk if isinstance(rider, Seat) else None


def names(riders: Pair[Jouster]) -> Pair[str]:
    return pair(lambda side: str(riders[side]))


def of_bout(bout: Bout, cast: Cast) -> Pair[Jouster]:
    seats = cast.only(bout.player_ids)
    rows = {row.side: row for row in bout.riders.all()}
    return pair(lambda side: rows[side].npc or seats[rows[side].player_id or 0])


def mount(entry: Entry, entrant: Entrant) -> Jouster:
    """The rider as they stand inside this transaction. They may not be retired."""
    if isinstance(entrant, Player):
        return entry.seat(entrant)
    npc = Npc.objects.filter(campaign=entry.campaign, pk=entrant.pk).first()
    if npc is None:
        raise Refusal("That NPC is not in this campaign.")
    if npc.retired:
        raise Refusal(f"{npc} has been retired. Restore them first.")
    return npc
