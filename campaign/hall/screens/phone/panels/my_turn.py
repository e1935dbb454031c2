"""One line, on every tab of a phone, for whatever in the lists is waiting on its player."""

from collections.abc import Collection

from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import EVERY_BOUT, CampaignState
from campaign.hall.screens.phone.panels import my_bout, my_challenges
from campaign.hall.screens.phone.panels.my_challenges import Stage
from campaign.views.access import Access
from jousts.models import Bout


def my_turn(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    riding, challenges = state.round_jousts.riding, my_challenges.my_challenges(state, players)
    calls = {
        pk: _in_the_bout(state, riding[pk], pk) if pk in riding else _in_the_queue(challenges[pk])
        for pk in players
    }
    return {pk: {"call": call} if call else {} for pk, call in calls.items()}


def _in_the_bout(state: CampaignState, bout: Bout, player_id: int) -> str:
    display = state.display(bout)
    me = display.riders[bout.rider_ids.index(player_id)]
    other = display.riders[me.side.other]
    if display.dispute or display.unconfirmed:
        return ""
    if not display.riders_keep_score:
        return f"You are riding against {other.seat}."
    if me not in display.awaited:
        return ""
    if display.cups:
        if me.has_sealed:
            return "Your turn: lift your cup, and count."
        return f"Your turn: claim for pass {display.cups.number}."
    is_rolling = display.tilt is not None and display.tilt.current.is_revealed
    return "Your turn: roll." if is_rolling else "Your turn: choose a manoeuvre."


def _in_the_queue(context: Context) -> str:
    for mine in context.get("challenges", ()):
        if mine.stage is Stage.MY_TURN:
            verb = "has countered" if mine.wager.counter else "challenges you"
            return f"{mine.opponent} {verb}."
        if mine.is_next:
            return str(mine.news)
    return ""


def _concerned(state: CampaignState, changes: Changes) -> set[int]:
    return my_bout.concerned(state, changes) | my_challenges.concerned(state, changes)


PANELS = [Panel("my_turn", Access.PLAYER, my_turn, EVERY_BOUT, _concerned, is_plain=True)]
