"""Where the opening cast no longer fits.

Set-up done during a rehearsal may rely on its play: a House is retired once its members have
left, say. Where going back would break such set-up, the rehearsal's change stands.
"""

from collections import Counter
from collections.abc import Iterator

from campaign.models import Allegiance, Membership
from campaign.rules import titles
from campaign.rules.names import folded
from campaign.services import setup
from campaign.services.actions import Entry
from campaign.services.cast import Cast, Land, Seat


def keep_what_setup_needs(
    entry: Entry, seats: dict[int, Seat], lands: dict[int, Land]
) -> list[str]:
    """`seats` and `lands` are as the rehearsal left them. A sentence for each that stays so."""
    opening = entry.cast
    return [
        *_keep_houses(entry, opening.seats, seats),
        *_keep_alliances(entry, opening.seats, seats),
        *_keep_holders(entry, opening, lands),
    ]


def _keep_houses(entry: Entry, opening: dict[int, Seat], now: dict[int, Seat]) -> Iterator[str]:
    seats = dict(opening)
    # Each who stays may be in the way of a namesake coming back, so look again.
    while staying := [seat for seat in _misplaced(seats) if seat.house != now[seat.pk].house]:
        for seat in staying:
            seats[seat.pk] = kept = now[seat.pk]
            entry.add(Membership, player_id=seat.pk, house=kept.house)
            why = "is retired" if seat.house.retired else f"has another {seat.name}"
            yield f"{seat.name} stays in {kept.house}, since {seat.house} {why}."


def _misplaced(seats: dict[int, Seat]) -> list[Seat]:
    names = Counter((seat.house, folded(seat.name)) for seat in seats.values())
    return [s for s in seats.values() if s.house.retired or names[s.house, folded(s.name)] > 1]


def _keep_alliances(entry: Entry, opening: dict[int, Seat], now: dict[int, Seat]) -> Iterator[str]:
    for seat in opening.values():
        kept = now[seat.pk].alliance
        if seat.alliance and seat.alliance.retired and seat.alliance != kept:
            entry.add(Allegiance, player_id=seat.pk, alliance=kept)
            yield f"{seat} stays in {kept or 'no alliance'}, since {seat.alliance} is retired."


def _keep_holders(entry: Entry, opening: Cast, now: dict[int, Land]) -> Iterator[str]:
    for pk, holder_id in titles.holders(opening.grants).items():
        land, holder = opening.lands[pk], opening.seat(holder_id)
        if holder and (holder.retired or land.region.retired):
            kept = opening.seat(now[pk].holder_id)
            setup.give_regions(entry, {pk: now[pk].holder_id})
            retired = holder if holder.retired else "it"
            yield f"{land.region} stays with {kept or 'nobody'}, since {retired} is retired."
