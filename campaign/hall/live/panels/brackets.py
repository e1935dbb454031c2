"""Knock-outs. A copy's number is a joust of any round, or 0 for all of this round's."""

from collections.abc import Collection

from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import DRAWS, CampaignState
from campaign.views.access import Access
from jousts.display.brackets import BracketDisplay
from jousts.models import Joust
from jousts.services.knockout_state import draws_at


def brackets(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: {"brackets": brackets_at(state, number)} for number in numbers}


def brackets_at(state: CampaignState, number: int = 0) -> list[BracketDisplay]:
    jousts, draws = [joust for joust in state.jousts if number in (0, joust.pk)], state.draws
    if number and not jousts:
        jousts = list(Joust.objects.filter(campaign=state.campaign, pk=number).announced().whole())
        draws = draws_at([joust.pk for joust in jousts], state.cast)
    return [BracketDisplay.of(joust, draws[joust.pk]) for joust in jousts if joust.pk in draws]


PANELS = [
    Panel("brackets", Access.ANYONE, brackets, DRAWS),
    # The same, with each match a link to its Table.
    Panel("control_brackets", Access.STAFF, brackets, DRAWS),
]
