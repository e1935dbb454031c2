"""Every purse as it stands, for carrying on without the laptop."""

from typing import Any

from campaign.hall.live.hub import hub
from campaign.models import Campaign


def balances(campaign: Campaign) -> dict[str, Any]:
    """Under each heading, a row has a purse's owner, whose shield it bears, and its tokens."""
    state = hub.state(campaign)
    cast, held, today = state.cast, state.holdings, state.today
    groups: dict[str, list[Any]] = {
        "Players": [(seat, seat.house, held[seat.purse_id]) for seat in cast.playing],
        "Houses’ own purses": [
            (house, house, held[house.purse_id])
            for house in cast.houses.values()
            if not house.retired
        ],
        "Alliances’ own purses": [
            (alliance, None, held[alliance.purse_id])
            for alliance in cast.alliances.values()
            if not alliance.retired
        ],
    }
    phase = today.time_of_day
    return {
        "when": f"round {today.number}, {phase.label}" if phase else "before play",
        "groups": {heading: rows for heading, rows in groups.items() if rows},
    }
