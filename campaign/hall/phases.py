"""Moving the day on, which must know about jousts as well as the campaign."""

from dataclasses import dataclass

from django.db import transaction

from campaign.hall.daybreak import inbox
from campaign.hall.storage import backups
from campaign.models import EVERYTHING, Action, Ending
from campaign.rules.banners import Custody
from campaign.rules.dispatches import Sort
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Question, Refusal
from campaign.rules.wording import counted, listed
from campaign.services import announcements, cast_changes, clock, row_changes, setup
from campaign.services.actions import Actor, Entry, action, several_actions
from campaign.services.battlefield import sides
from campaign.services.battlefield.state import Battlefield
from campaign.services.today import Today
from jousts.models import Bout, Joust
from jousts.services.knockout_state import draw_at
from jousts.services.round_jousts import RoundJousts


@dataclass(frozen=True)
class NextPhase:
    """How the button that moves the day on is worded."""

    name: str
    button: str
    # High Noon has none here, since the server asks, and lists what it will reveal.
    question: str


def next_phase(today: Today, planned_rounds: int) -> NextPhase | None:
    """None when all that is left is to end the campaign, or it has ended."""
    if today.ended or is_last_phase(today, planned_rounds):
        return None
    coming = following(today)
    if coming is TimeOfDay.DAWN:
        number = today.number + 1
        return NextPhase(f"Round {number}", f"Begin round {number}", f"Begin round {number}?")
    question = "" if coming is TimeOfDay.HIGH_NOON else f"Move the hall on to {coming.label}?"
    return NextPhase(coming.label, f"On to {coming.label}", question)


def following(today: Today) -> TimeOfDay:
    return today.time_of_day.following if today.time_of_day else TimeOfDay.DAWN


def is_last_phase(today: Today, planned_rounds: int) -> bool:
    return today.time_of_day is TimeOfDay.GLOAMING and today.number >= planned_rounds


def secrets(battlefield: Battlefield, round_jousts: RoundJousts) -> list[str]:
    """What High Noon tells the hall."""
    cast, lines = battlefield.cast, []
    for joust in round_jousts.jousts:
        for attending, verb in ((True, "Attending"), (False, "Staying away from")):
            guests = [cast.seats[pk] for pk, said in joust.answers.items() if said is attending]
            if guests:
                lines.append(f"{verb} {joust}: {listed(guests)}.")
    for banner in battlefield.entrusted:
        how = "lent to" if banner.custody is Custody.LENT else "in the care of"
        lines.append(f"{banner.owner}'s {banner} is {how} {banner.carrier}.")
    for fight in battlefield.fights.values():
        lines.append(f"{fight.order.house} attacks {fight.order.region}.")
    return lines


@several_actions
def advance(by: Actor, also_by: Actor, leaving: int | None) -> Action:
    """`leaving` is the phase that the screen showed, so that two taps cannot skip one."""
    begun = begin_next(by, leaving)
    if begun.time_of_day == TimeOfDay.DAWN:
        # Each is an action of its own, since each has its own audience.
        for bulletin in announcements.waiting(by.campaign):
            announcements.deliver(also_by, bulletin)
    return begun


@action(Kind.PHASE)
def begin_next(entry: Entry, leaving: int | None) -> None:
    today = entry.today
    _refuse_in_a_tourney(entry)
    if today.ended:
        raise Refusal("The campaign has ended.", clause="C3")
    if leaving != (today.phase and today.phase.pk):
        now = today.time_of_day.label if today.time_of_day else "before the first Dawn"
        raise Refusal(f"Not advanced: the phase has just changed, and it is now {now}.")
    if is_last_phase(today, entry.campaign.planned_rounds):
        raise Refusal("That was the last round. End the campaign, or add rounds in Set-up.")
    coming = following(today)
    if coming is TimeOfDay.DAWN:
        _require_all_closed(entry)
    phase = clock.begin_phase(entry, coming)
    transaction.on_commit(backups.soon)
    details = _begin_high_noon(entry) if coming is TimeOfDay.HIGH_NOON else []
    if coming is TimeOfDay.DAWN:
        details = cast_changes.release_with_the_round(entry)
    entry.log(f"{coming.label} of round {phase.round.number} began.", details)


@action(Kind.PHASE)
def end(entry: Entry, *, keeps_winners: bool = False) -> None:
    """Keeping the winners hides the standings, so that no screen names them before the debrief."""
    _refuse_in_a_tourney(entry)
    entry.today.playing()
    _require_all_closed(entry)
    entry.add(Ending, campaign=entry.campaign)
    if keeps_winners:
        row_changes.overwrite(entry, entry.campaign, {"standings_hidden": True})
    entry.changes(EVERYTHING)
    transaction.on_commit(backups.soon)
    entry.log("The campaign ended.")


@action(Kind.SETUP, undoable=False)
def name_the_winners(entry: Entry) -> None:
    if not entry.today.ended:
        raise Refusal("There are no winners until the campaign has ended.")
    setup.save(entry.campaign, {"standings_hidden": False})
    entry.log_private("The winners were shown on every screen.")


def _begin_high_noon(entry: Entry) -> list[str]:
    entry.today = Today.of(entry.campaign)
    battlefield = Battlefield(entry.cast, entry.today)
    sides.raise_every_targets_banner(entry, battlefield)
    told = secrets(battlefield, RoundJousts(entry.today.round))
    opening = "High Noon tells the hall this." if told else "There are no secrets to reveal."
    sentence = " ".join([opening, *_left_behind(entry)])
    entry.ask(Question(sentence, go_ahead="Reveal, and begin High Noon", points=told))
    return told


def _left_behind(entry: Entry) -> list[str]:
    """What Control may have meant to deal with before High Noon."""
    sentences = []
    unsettled = inbox.unsettled(entry.campaign, entry.today)
    if waiting := sum(dispatch.sort == Sort.ORDER for dispatch in unsettled):
        orders = counted(waiting, "battle order from a phone is", "battle orders from phones are")
        sentences.append(f"{orders} still waiting under Orders.")
    for draft in Joust.objects.filter(campaign=entry.campaign).drafts().whole():
        notice = draft.notice
        sentences.append(f"The joust of {notice.house} at {notice.venue} is still a draft.")
    return sentences


def _refuse_in_a_tourney(entry: Entry) -> None:
    if entry.campaign.is_tourney:
        raise Refusal("A tourney has no phases. It ends with its champion.")


def _require_all_closed(entry: Entry) -> None:
    for joust in RoundJousts(entry.today.round).jousts:
        if (draw := draw_at(joust.pk, entry.cast)) and not draw.is_over:
            sentence = f"The knock-out at {joust.notice.venue} would end with no champion."
            entry.ask(Question(sentence, go_ahead="End it unfinished"))
    if still_open := list(Bout.objects.filter(round=entry.today.round).open()):
        raise Refusal(f"Before the round ends, call or abandon {listed(still_open)}.", clause="W11")
    fights = Battlefield(entry.cast, entry.today).fights.values()
    if unfought := [fight for fight in fights if fight.is_open]:
        raise Refusal(f"Before the round ends, give a verdict on {listed(unfought)}, or withdraw.")
