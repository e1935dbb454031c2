"""What Control has to do in each phase. Players can see the Desk, so it counts no secret order."""

from collections.abc import Iterator

from campaign.hall import phases
from campaign.hall.daybreak import inbox
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.referee.tables import Rota
from campaign.hall.screens.shared.jobs import Job
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted
from campaign.services.battlefield import muster


def jobs(state: CampaignState) -> list[Job]:
    if state.today.ended:
        return list(_after_the_end(state))
    match state.today.time_of_day:
        case None:
            return list(_before_play(state))
        case TimeOfDay.DAWN:
            own = _at_dawn(state)
        case TimeOfDay.DAY_BREAK:
            own = _at_day_break(state)
        case TimeOfDay.HIGH_NOON:
            own = _at_high_noon(state)
        case TimeOfDay.GLOAMING:
            own = _at_gloaming(state)
    return [*own, *_in_any_phase(state)]


def _before_play(state: CampaignState) -> Iterator[Job]:
    players = len(state.cast.playing)
    status = f"The cast has {counted(players, 'player')}." if players else "There is no cast yet."
    yield Job("Work through the set-up checklist", "set-up", status, None if players else False)
    yield Job("Put the Herald on the projector", "herald", "It shows phones how to join.")


def _at_dawn(state: CampaignState) -> Iterator[Job]:
    if not state.jousts:
        yield Job("Announce this round’s jousts", "jousts", "Ask which Houses will host.")
        return
    status = f"{counted(len(state.jousts), 'joust is', 'jousts are')} announced."
    yield Job("Announce this round’s jousts", "jousts", status, is_done=True)


def _at_day_break(state: CampaignState) -> Iterator[Job]:
    seats = state.cast.playing
    missing = sum(muster.owes_papers(state.battlefield, seat) for seat in seats)
    status = f"{missing} of {len(seats)} are still to come." if missing else "All are in."
    yield Job("Take travel papers", "papers", status, is_done=not missing)
    yield Job("Take battle orders", "battles", "They stay secret until High Noon.")
    if state.jousts:
        replies = counted(sum(len(joust.answers) for joust in state.jousts), "reply", "replies")
        yield Job("Take replies to jousts, and banner loans", "replies", f"{replies} so far.")


def _at_high_noon(state: CampaignState) -> Iterator[Job]:
    if state.jousts or state.bouts:
        riding, queued = len(state.open_bouts), sum(map(len, state.queued.values()))
        status = f"{riding} open, {queued} queued, and {len(state.ended_bouts)} finished."
        yield Job("Run the bouts", "board", status, False if riding or queued else None)
    if fights := state.battlefield.fights.values():
        unfought = sum(fight.is_open for fight in fights)
        status = f"{unfought} of {len(fights)} still to fight." if unfought else "All are fought."
        yield Job("Fight the battles", "board", status, is_done=not unfought)
    rota = Rota.of(state)
    if rota.tables:
        yield Job("Send referees to the tables", "team", _about_referees(rota))
    yield Job("Look at the muster", "muster", "It says who may attack, and who must defend.")


def _about_referees(rota: Rota) -> str:
    if not rota.referees:
        return "Optional. A volunteer joins by QR code."
    if not rota.unattended:
        return "Every table has one."
    return f"{counted(len(rota.unattended), 'table has', 'tables have')} none."


def _at_gloaming(state: CampaignState) -> Iterator[Job]:
    riding = len(state.open_bouts)
    unfought = sum(fight.is_open for fight in state.battlefield.fights.values())
    status = f"{counted(riding, 'bout')} and {counted(unfought, 'battle')} are still open."
    is_done = not (riding or unfought)
    if is_done:
        status = "All are over."
    if queued := sum(map(len, state.queued.values())):
        status += f" {counted(queued, 'queued pair')} did not ride."
    yield Job("Finish every bout and battle", "board", status, is_done)
    yield Job("Award renown and infamy", "purses", "For fine play, objectives and Gambits.")
    if not phases.is_last_phase(state.today, state.campaign.planned_rounds):
        yield Job("Draft jousts for the next Dawn", "jousts", "A draft binds nobody.")


def _in_any_phase(state: CampaignState) -> Iterator[Job]:
    if waiting := inbox.count_due(state.campaign, state.today):
        status = f"{counted(waiting, 'thing is', 'things are')} waiting."
        yield Job("Deal with the inbox", "inbox", status, is_done=False)
    if due := sum(duel.is_due for duel in state.duels):
        status = f"{counted(due, 'duel is', 'duels are')} due."
        yield Job("Record how each duel went", "duels", status, is_done=False)


def _after_the_end(state: CampaignState) -> Iterator[Job]:
    yield Job("Check the final standings", "history", "A result can still be put right.")
    words, how = "Show the debrief", "It opens in this window: move that to the projector."
    if state.campaign.standings_hidden:
        status = f"{how} Nobody has been told the winners. Its last slide names them."
        yield Job(words, "debrief", status, is_done=False)
    else:
        yield Job(words, "debrief", how)
