"""The top of each table: a line of it by day, more at Gloaming, and the winners at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.hall.chronicle import past
from campaign.hall.chronicle.winners import laurel_of
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import CampaignState
from campaign.rules.phases import TimeOfDay
from campaign.services.standings import Place, has_leaders
from campaign.views.access import Access

ROWS_IN_A_LINE = 3
ROWS_AT_GLOAMING = 8
# Counting the winners.
ROWS_AT_THE_END = 5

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

    @classmethod
    def of(cls, heading: str, places: Places, most: int, before: Places = ()) -> "Ladder":
        was = {place.who.pk: place.tokens.standing for place in before}
        rows = []
        for place in places[:most]:
            standing = place.tokens.standing
            rows.append(Row(place, standing - was.get(place.who.pk, standing)))
        tied = sum(place.rank == rows[-1].place.rank for place in places[most:]) if rows else 0
        return cls(heading, rows, tied)


def leaders(state: CampaignState) -> Context:
    """Along the foot, until Gloaming."""
    if not state.today.in_play or state.today.time_of_day is TimeOfDay.GLOAMING:
        return {}
    tables = _tables(state).items()
    return {"ladders": [Ladder.of(heading, places, ROWS_IN_A_LINE) for heading, places in tables]}


def ladders(state: CampaignState) -> Context:
    today = state.today
    if not (today.in_play and today.time_of_day is TimeOfDay.GLOAMING):
        return {}
    before = past.standings_after(state.cast, today.number - 1).tables
    return {
        "ladders": [
            Ladder.of(heading, places, ROWS_AT_GLOAMING, before[heading])
            for heading, places in _tables(state).items()
        ]
    }


def finale(state: CampaignState) -> Context:
    """Each winner, with those who came next beneath them."""
    if not state.today.ended:
        return {}
    columns = []
    for heading, places in _tables(state).items():
        laurel = laurel_of(heading, places)
        room = max(ROWS_AT_THE_END - len(laurel.winners), 0)
        columns.append((laurel, Ladder.of(heading, places[len(laurel.winners) :], room)))
    return {"columns": columns}


def _tables(state: CampaignState) -> dict[str, Places]:
    if state.campaign.standings_hidden or state.campaign.is_tourney:
        return {}
    tables = state.standings().tables.items()
    return {heading: places for heading, places in tables if has_leaders(places)}


STANDINGS = {Aspect.PHASE, Aspect.PURSES}
PANELS = [
    Panel("herald_leaders", Access.ANYONE, single(leaders), STANDINGS),
    Panel("herald_standings", Access.ANYONE, single(ladders), STANDINGS),
    Panel("herald_finale", Access.ANYONE, single(finale), STANDINGS),
]
