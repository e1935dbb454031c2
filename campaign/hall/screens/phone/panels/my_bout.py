"""A rider's own bout, with what they have sealed and nothing that the other has."""

from collections.abc import Collection

from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import EVERY_BOUT, CampaignState
from campaign.hall.screens.shared.panels.following import riding
from campaign.models import Player
from campaign.services.actions import latest_about
from campaign.views.access import Access
from jousts.display.bouts import BoutDisplay
from jousts.display.riders import RiderDisplay
from jousts.forms.tilt_steps import RollForm
from jousts.models import Bout
from jousts.rules.cups import Cups
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.tilt import Tilt
from jousts.services import summaries
from jousts.services.cup_state import counted_by_riders, sealed
from jousts.services.tilt_state import sealed_manoeuvre


def my_bout(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """Their open bout, or else their last of this round."""
    bout_of = {pk: bout for bout in state.ended_bouts for pk in bout.player_ids}
    bout_of |= state.round_jousts.riding
    return {pk: _my_bout(state, bout_of[pk], pk) if pk in bout_of else {} for pk in players}


def _my_bout(state: CampaignState, bout: Bout, player_id: int) -> Context:
    display = state.display(bout)
    me = display.riders[bout.rider_ids.index(player_id)]
    context: Context = {"bout": display, "me": me, "other": display.riders[me.side.other]}
    if display.riders_keep_score:
        last = summaries.passes_ridden(bout)
        was_disputed = any(appeal.number == last for appeal in bout.appeals.all())
        context["let_stand" if was_disputed else "disputable"] = last
        latest = latest_about(bout)
        context["was_undone"] = latest is not None and latest.undoes_id is not None
    if display.cups:
        return context | _at_cups(bout, display.cups, me)
    if display.tilt and display.is_open:
        return context | _at_the_tilt(bout, display, display.tilt, me)
    return context


def _at_cups(bout: Bout, cups: Cups, me: RiderDisplay) -> Context:
    dice = cups.dice[me.side]
    counts = [dice, *(claim.count for claim in bout.claims.all() if claim.side == me.side)]
    return {
        "claim": sealed(bout, cups.number)[me.side],
        "showing": counted_by_riders(bout, cups.number)[me.side],
        "usual_count": min(counts[-1], dice),
    }


def _at_the_tilt(bout: Bout, display: BoutDisplay, tilt: Tilt, me: RiderDisplay) -> Context:
    if not tilt.current.is_revealed:
        chosen = sealed_manoeuvre(bout) if me.has_sealed else None
        return {"manoeuvre": chosen and chosen.manoeuvre, "manoeuvres": list(Manoeuvre)}
    if display.riders_keep_score and tilt.due and tilt.due[0].side is me.side:
        return {"form": RollForm(tilt.due[0])}
    return {}


def concerned(state: CampaignState, changes: Changes) -> set[int]:
    """A pass names only its bout."""
    return changes.ids(Player) | riding(state, changes)


PANELS = [Panel("my_bout", Access.PLAYER, my_bout, EVERY_BOUT, concerned)]
