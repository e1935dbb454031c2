"""What "the victor stays on" does, at the Table and on the Board alike."""

from dataclasses import dataclass

from campaign.hall.live.state import CampaignState
from jousts.models import Bout
from jousts.services.queue_state import Matchup
from jousts.services.riders import Jouster


@dataclass(frozen=True)
class StayingOn:
    victor: Jouster
    # Their first pair that is ready to ride. With none, Control picks an opponent.
    matchup: Matchup | None
    riders_keep_score: bool


def staying_on(state: CampaignState, bout: Bout) -> StayingOn | None:
    if bout.victor is None or bout.round != state.today.round or not state.today.is_high_noon:
        return None
    if bout.joust_id in state.draws:
        return None
    victor = state.display(bout).riders[bout.victor].seat
    if any(state.round_jousts.against_riding(victor)):
        return None
    ready = (
        pair.matchup for pair in state.queued.get(bout.joust_id or 0, []) if not pair.hindrance
    )
    theirs = next((matchup for matchup in ready if victor in matchup.riders), None)
    return StayingOn(victor, theirs, bout.riders_keep_score)
