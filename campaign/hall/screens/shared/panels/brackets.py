"""This round's knock-outs. A copy's number is the joust that it is narrowed to, or 0."""

from collections.abc import Collection

from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import DRAWS, CampaignState
from campaign.views.access import Access
from jousts.display.brackets import BracketDisplay

# Of the first stage shown, on one page of the Herald.
MATCHES_ON_THE_HERALD = 4


def brackets(state: CampaignState, numbers: Collection[int]) -> dict[int, Context]:
    return {number: {"brackets": brackets_at(state, number)} for number in numbers}


def brackets_at(state: CampaignState, number: int = 0) -> list[BracketDisplay]:
    drawn = (joust for joust in state.jousts if joust.pk in state.draws and number in (0, joust.pk))
    return [BracketDisplay.of(joust, state.draws[joust.pk]) for joust in drawn]


def on_the_herald(state: CampaignState) -> Context:
    shown = brackets_at(state) if state.today.is_high_noon else []
    return {"wings": [(one, wing) for one in shown for wing in one.wings(MATCHES_ON_THE_HERALD)]}


PANELS = [
    Panel("brackets", Access.ANYONE, brackets, DRAWS),
    # The same, with each match a link to its Table.
    Panel("control_brackets", Access.REFEREE, brackets, DRAWS),
    Panel("herald_brackets", Access.ANYONE, single(on_the_herald), DRAWS),
]
