"""The one thing for a player to do, when no invitation, challenge or bout is waiting on them."""

from collections.abc import Collection
from typing import NamedTuple

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.phone.panels.personal import FIGHTS, named
from campaign.rules.wording import table_line
from campaign.services.battlefield import muster
from campaign.services.cast import Seat
from campaign.views.access import Access


class NextStep(NamedTuple):
    sentence: str
    button: str = ""
    route: str = ""
    is_due: bool = False


def next_step(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    return {pk: {"step": _step(state, state.cast.seats[pk])} for pk in players}


def _step(state: CampaignState, seat: Seat) -> NextStep | None:
    today = state.today
    if today.ended:
        unrevealed = " Control has yet to name the winners." * state.campaign.standings_hidden
        return NextStep(
            f"The campaign has ended.{unrevealed}", "See your day", "my-day", is_due=True
        )
    if not today.in_play:
        return NextStep("Nothing is due before the first Dawn.", "How to joust", "how-to-joust")
    if seat.held:
        return NextStep(f"You are held: {seat.held}", "Send Control a note", "send", is_due=True)
    if any(duel.is_due and seat.pk in duel.player_ids for duel in state.duels):
        return NextStep("Your duel is due. See Control.", is_due=True)
    if today.keeps_secrets:
        return _before_noon(state, seat)
    if today.is_high_noon:
        return _at_high_noon(state, seat)
    return NextStep(f"Round {today.number} is closing.", "See the realm", "my-realm")


def _before_noon(state: CampaignState, seat: Seat) -> NextStep:
    battlefield = state.battlefield
    if not muster.where_this_round(battlefield, seat):
        return NextStep("Where are you this round?", "Send your travel papers", "send", is_due=True)
    if battlefield.lord(seat).barred:
        return NextStep("You joust at High Noon.", "Lend your banners", "send")
    if battlefield.attacks_by(seat):
        return NextStep("Your papers are in, and your attack is ordered.")
    return NextStep("Your papers are in.", "Order an attack", "send-order")


def _at_high_noon(state: CampaignState, seat: Seat) -> NextStep | None:
    for fight in state.battlefield.attacks_by(seat):
        if fight.is_open:
            table = f" {table_line(fight.order.table)}." if fight.order.table else ""
            return NextStep(f"Go to the battle for {fight.order.region}.{table}", is_due=True)
    if state.battlefield.summonses(seat) or seat.pk in state.round_jousts.joust_of:
        return None
    return NextStep("Nothing needs you now.", "See the realm", "my-realm")


DEPENDS_ON = FIGHTS | {Aspect.JOUSTS, Aspect.DUELS}
PANELS = [Panel("next_step", Access.PLAYER, next_step, DEPENDS_ON, named, is_plain=True)]
