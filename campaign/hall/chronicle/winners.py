"""The leading House, alliance and player, who are named when the campaign ends (C5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.models import Alliance, House
from campaign.rules.wording import listed
from campaign.services.cast import Seat
from campaign.services.standings import Place, Standings, has_leaders

# A tie can take in the whole hall, as when nobody has ridden.
MAX_NAMED = 6
NOUNS = {"Houses": "House", "Alliances": "alliance", "Players": "player"}


@dataclass(frozen=True)
class Winner:
    who: House | Alliance | Seat
    # Whose shield they bear. An alliance has none.
    house: House | None

    def __str__(self) -> str:
        return str(self.who)


@dataclass(frozen=True)
class Laurel:
    """One of the three titles, and all who share it."""

    noun: str
    winners: list[Winner]
    standing: int

    def __str__(self) -> str:
        return f"{self.title}: {self.names}."

    @property
    def names(self) -> str:
        return listed([*self.named, f"{self.unnamed} more"] if self.unnamed else self.named)

    @property
    def title(self) -> str:
        return f"Joint leading {self.noun}s" if self.is_shared else f"Leading {self.noun}"

    @property
    def is_shared(self) -> bool:
        return len(self.winners) > 1

    @property
    def named(self) -> list[Winner]:
        return self.winners[:MAX_NAMED]

    @property
    def unnamed(self) -> int:
        return len(self.winners) - len(self.named)


def winners_of(standings: Standings) -> list[Laurel]:
    """For hall/parts/winners.html, from the final standings, uncut.

    They give the standings away, so show them only to those who may see those.
    """
    tables = standings.tables.items()
    return [laurel_of(heading, places) for heading, places in tables if has_leaders(places)]


def laurel_of(heading: str, places: Sequence[Place[Any]]) -> Laurel:
    leaders = [Winner(place.who, place.house) for place in places if place.rank == 1]
    return Laurel(NOUNS[heading], leaders, places[0].tokens.standing)
