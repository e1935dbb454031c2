"""Whoever rides: a player, or an NPC."""

from collections.abc import Iterable
from typing import TypeAlias

from campaign.models import Player
from campaign.rules.refusal import Refusal
from campaign.services.actions import Entry
from campaign.services.cast import Cast, Seat
from jousts.models import Bout, Npc
from jousts.models.bouts import PlayerOrNpc
from jousts.rules.sides import Pair, pair

# As Control names a rider, and as that rider stands now.
Entrant: TypeAlias = Player | Npc
Jouster: TypeAlias = Seat | Npc


def player_id(rider: Jouster) -> int | None:
    return rider.pk if isinstance(rider, Seat) else None


def npc(rider: Jouster) -> Npc | None:
    return rider if isinstance(rider, Npc) else None


def names(riders: Pair[Jouster]) -> Pair[str]:
    return pair(lambda side: str(riders[side]))


def of_bout(bout: Bout, cast: Cast) -> Pair[Jouster]:
    return of_rows(bout.riders.all(), cast)


def of_rows(riders: Iterable[PlayerOrNpc], cast: Cast) -> Pair[Jouster]:
    rows = {row.side: row for row in riders}
    seats = cast.only(row.player_id for row in rows.values() if row.player_id)
    return pair(lambda side: rows[side].npc or seats[rows[side].player_id or 0])


def mount(entry: Entry, entrant: Entrant) -> Jouster:
    """The rider as they stand inside this transaction. They may not be retired."""
    if isinstance(entrant, Player):
        return entry.seat(entrant)
    found = Npc.objects.filter(campaign=entry.campaign, pk=entrant.pk).first()
    if found is None:
        raise Refusal("That NPC is not in this campaign.")
    require_in_play(found)
    return found


def require_in_play(rider: Jouster) -> None:
    if rider.retired:
        raise Refusal(f"{rider} has been retired. Restore them first.")


def require_own(entry: Entry, rider: Jouster, sentence: str, clause: str) -> None:
    """Control acts for anyone, and a phone only for its own player."""
    if entry.by.player_id not in (None, player_id(rider)):
        raise Refusal(sentence, clause=clause)
