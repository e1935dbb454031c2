"""A player's own travel papers, read back to them."""

from collections.abc import Collection

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.services.battlefield import muster
from campaign.views.access import Access

MOVES = {Aspect.PAPERS, Aspect.PHASE, Aspect.JOUSTS, Aspect.REPLIES}


def my_papers(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    battlefield, seats = state.battlefield, state.cast.seats
    return {
        pk: {
            "where": muster.where_this_round(battlefield, seats[pk]),
            "still_at": muster.still_at(battlefield, seats[pk]),
            "is_jousting": pk in battlefield.occupied
            and not muster.is_away_from_their_joust(battlefield, seats[pk]),
        }
        for pk in players
    }


PANELS = [Panel("my_papers", Access.PLAYER, my_papers, MOVES, is_plain=True)]
