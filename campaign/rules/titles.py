"""Who holds each region, and who has its banner (R2, B10).

Corrections need no case here, because a replaced result's titles are never among those given.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaign.rules.results import Cause, When

Holders = dict[int, int | None]


class Grant(NamedTuple):
    """A title that stands: one result gave a region to a player, or to nobody."""

    when: When
    result_id: int
    cause: Cause
    region_id: int
    holder_id: int | None
    moves_banner: bool

    @property
    def is_from_set_up(self) -> bool:
        """A hand-over before the first Dawn is set-up too."""
        return self.cause is Cause.SETUP or not self.when.round_number


class Passing(NamedTuple):
    """A grant that took a region out of someone else's hands."""

    grant: Grant
    former_id: int | None

    @property
    def player_ids(self) -> list[int]:
        return [pk for pk in (self.former_id, self.grant.holder_id) if pk]


def holders(grants: Iterable[Grant]) -> Holders:
    """By region, whoever the last of these gave it to."""
    return {grant.region_id: grant.holder_id for grant in in_order(grants)}


def holders_before(grants: Iterable[Grant], when: When) -> Holders:
    return holders(grant for grant in grants if grant.when < when)


def holders_after(grants: Iterable[Grant], round_number: int) -> Holders:
    """As that round ended. A region that was added later is left out."""
    return holders(grant for grant in grants if grant.when.round_number <= round_number)


def banner_holders(grants: Iterable[Grant], round_number: int) -> Holders:
    """During that round. Before play, a banner goes with its region at once."""
    return holders(
        grant
        for grant in grants
        if grant.when.round_number < max(round_number, 1) or grant.moves_banner
    )


def passings(grants: Iterable[Grant]) -> Iterator[Passing]:
    """Each time that a region changed hands. Arranging the cast before play is not one."""
    held: Holders = {}
    for grant in in_order(grants):
        former_id = held.setdefault(grant.region_id, grant.holder_id)
        held[grant.region_id] = grant.holder_id
        is_casting = grant.cause is Cause.SETUP and not grant.when.round_number
        if former_id != grant.holder_id and not is_casting:
            yield Passing(grant, former_id)


def in_order(grants: Iterable[Grant]) -> list[Grant]:
    return sorted(grants, key=lambda grant: grant.when)
