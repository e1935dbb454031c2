"""What a newcomer should do next. It follows from the game, so they can wander off, or undo."""

from dataclasses import dataclass

from campaign.hall import phases
from campaign.hall.daybreak import inbox
from campaign.hall.live.state import CampaignState
from campaign.rules.dispatches import Sort
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay


@dataclass(frozen=True)
class Prompt:
    heading: str
    words: str
    # The tab on which it is done. The buttons of the clock are on every tab.
    route: str = ""


def prompt(state: CampaignState) -> Prompt:
    today = state.today
    if today.ended:
        return Prompt("The practice is over.", "The Chronicle tells the whole day.", "history")
    if today.time_of_day is None:
        return Prompt("Begin round 1.", "Press Next, at the top right.")
    if not today.clock().running:
        return Prompt(
            "Start the clock.",
            "You are Control, the referee. The players are invented, and act while the clock "
            "runs. Press the triangle beside it, at the top right.",
        )
    match today.time_of_day:
        case TimeOfDay.DAWN:
            return _at_dawn(state)
        case TimeOfDay.DAY_BREAK:
            return _at_day_break(state)
        case TimeOfDay.HIGH_NOON:
            return _at_high_noon(state)
        case TimeOfDay.GLOAMING:
            return _at_gloaming(state)


def _at_dawn(state: CampaignState) -> Prompt:
    if state.jousts:
        return Prompt(
            "Move on to Day Break.",
            "The joust is announced, and the players are replying. You need not wait for them, "
            "or for the clock: press Next, at the top right.",
        )
    if _is_in_the_inbox(state, Sort.JOUST):
        words = "A House has asked to host one. In the Inbox, press “Accept, and announce”."
        return Prompt("Announce a joust.", words, "orders")
    words = "A House’s request comes to the Inbox at Dawn. The Desk can announce one too."
    return Prompt("Wait for a joust.", words, "orders")


def _at_day_break(state: CampaignState) -> Prompt:
    if _is_in_the_inbox(state, Sort.ORDER):
        words = "Each binds nobody until you press Accept in the Inbox, and is secret until noon."
        return Prompt("Accept the battle orders.", words, "orders")
    if not state.battlefield.fights:
        words = "Replies, travel papers and orders come from the phones. You can type one in too."
        return Prompt("Wait for a battle order.", words, "orders")
    return Prompt(
        "Move on to High Noon.",
        "Watch the replies and papers come in. When most have, press Next, at the top right, "
        "and reveal the secrets.",
    )


def _at_high_noon(state: CampaignState) -> Prompt:
    # Battles come first, since pairs gather meanwhile, and a summoned rider's bout would wait.
    if unfinished := _unfinished(state):
        return unfinished
    if state.jousts and not any(bout.staked for bout in state.bouts):
        if any(pair.is_next for pairs in state.queued.values() for pair in pairs):
            words = "Two riders have agreed a stake. Press “Open, riders score”."
            return Prompt("Open a bout.", words, "board")
        words = "The jousters challenge each other by phone. You can pick two riders yourself too."
        return Prompt("Wait for a pair of riders.", words, "board")
    return Prompt(
        "Move on to Gloaming.",
        "Every bout and battle is over. Open more bouts if you like, and then press Next, "
        "at the top right.",
    )


def _at_gloaming(state: CampaignState) -> Prompt:
    if unfinished := _unfinished(state):
        return unfinished
    awards = state.campaign.actions.standing().filter(kind=Kind.AWARD)
    if not awards.filter(round_number=state.today.number).exists():
        words = "Tick a player who did well, give them some renown with a reason, and press Award."
        return Prompt("Make an award.", words, "people")
    is_last = phases.is_last_phase(state.today, state.campaign.planned_rounds)
    onward = "End the campaign from the Desk." if is_last else "Next begins another round."
    return Prompt("You have run a whole round.", f"The Chronicle tells it. {onward}", "history")


def _unfinished(state: CampaignState) -> Prompt | None:
    """The most pressing of the bouts and battles that must close before the round can end."""
    bouts = state.open_bouts
    for bout in bouts:
        if bout.dispute:
            words = f"{bout.dispute}. Under “Needs you”, let it stand, or undo it to ride it again."
            return Prompt("Settle a dispute.", words, "board")
        if bout.unconfirmed:
            words = f"{bout.unconfirmed}, but no stake moves until you press Confirm."
            return Prompt("Confirm the result.", words, "board")
    for fight in state.battlefield.fights.values():
        if fight.is_open:
            words = (
                f"Choose “Battle for {fight.order.region}”. Add whoever joins each side, and then "
                "name the winner. The tally only advises you."
            )
            return Prompt("Give a verdict.", words, "board")
    if any(not bout.riders_keep_score for bout in bouts):
        words = "Choose the open bout. Enter each pass yourself, or hand the scoring to its riders."
        return Prompt("Keep the score.", words, "board")
    if bouts:
        words = (
            "Choose the bout to see each pass, or take a rider’s phone and play it. "
            "If a phone goes quiet, wait, or enter that rider’s part."
        )
        return Prompt("Watch them ride.", words, "board")
    return None


def _is_in_the_inbox(state: CampaignState, sort: Sort) -> bool:
    return any(one.sort == sort for one in inbox.unsettled(state.campaign, state.today))
