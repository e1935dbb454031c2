"""The top of each table, and at Gloaming what the round has done to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.hall.chronicle import past
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.rules.phases import TimeOfDay
from campaign.services.standings import Place, Standings
from campaign.services.today import Today
from campaign.views.access import Access

ROWS_AT_GLOAMING = 8
ROWS_AT_THE_END = 8
# At other times a table has one line.
ROWS = 3

Places = Sequence[Place[Any]]


@dataclass(frozen=True)
class Row:
    place: Place[Any]
    # In standing, since the round began.
    change: int


@dataclass(frozen=True)
class Ladder:
    heading: str
    rows: list[Row]
    # How many who are not shown are level with the last who is.
    also_tied: int

    @property
    def has_moved(self) -> bool:
        return any(row.change for row in self.rows)

    @classmethod
    def of(cls, heading: str, places: Places, most: int, before: Places) -> "Ladder":
        was = {place.who.pk: place.tokens.standing for place in before}
        rows = []
        for place in places[:most]:
            standing = place.tokens.standing
            rows.append(Row(place, standing - was.get(place.who.pk, standing)))
        return cls(heading, rows, sum(place.rank == rows[-1].place.rank for place in places[most:]))


def ladders(state: CampaignState) -> Context:
    if state.campaign.standings_hidden or state.campaign.is_tourney:
        return {}
    today, now, before = state.today, state.standings(), Standings([], [], [])
    if _is_gloaming(today):
        before = past.standings_after(state.cast, today.number - 1)
    tables: list[tuple[str, Places, Places]] = [
        ("Houses", now.houses, before.houses),
        ("Players", now.players, before.players),
        ("Alliances", now.alliances, before.alliances),
    ]
    most = _rows(today)
    return {
        "ladders": [Ladder.of(name, places, most, then) for name, places, then in tables if places]
    }


def _rows(today: Today) -> int:
    if today.ended:
        return ROWS_AT_THE_END
    return ROWS_AT_GLOAMING if _is_gloaming(today) else ROWS


def _is_gloaming(today: Today) -> bool:
    return today.in_play and today.time_of_day is TimeOfDay.GLOAMING


PANELS = [Panel("herald_standings", Access.ANYONE, single(ladders), {Aspect.PHASE, Aspect.PURSES})]
