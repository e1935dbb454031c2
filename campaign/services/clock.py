from dataclasses import asdict, replace
from datetime import timedelta

from campaign.models import EVERYTHING, ClockReading, Phase, Round
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import Clock, TimeOfDay
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted
from campaign.services import steady_time
from campaign.services.actions import Entry, action


@action(Kind.CLOCK)
def pause(entry: Entry) -> None:
    clock = _read(entry)
    if not clock.running:
        raise Refusal("The clock is already paused.")
    _set(entry, replace(clock, running=False), "The clock was paused.")


@action(Kind.CLOCK)
def start(entry: Entry) -> None:
    clock = _read(entry)
    if clock.running:
        raise Refusal("The clock is already running.")
    _set(entry, replace(clock, running=True), "The clock was started.")


@action(Kind.CLOCK)
def extend(entry: Entry, minutes: int) -> None:
    """In overtime the minutes count from now, as whoever asks for "five more" means."""
    clock = _read(entry)
    left = max(clock.left, timedelta()) + timedelta(minutes=minutes)
    _set(entry, replace(clock, left=left), f"The clock was given {counted(minutes, 'minute')}.")


@action(Kind.CLOCK)
def set_left(entry: Entry, left: timedelta) -> None:
    minutes, seconds = divmod(int(left.total_seconds()), 60)
    _set(entry, replace(_read(entry), left=left), f"The clock was set to {minutes}:{seconds:02}.")


def begin_phase(entry: Entry, time_of_day: TimeOfDay) -> Phase:
    round_ = entry.today.round
    if time_of_day is TimeOfDay.DAWN:
        round_ = entry.add(Round, campaign=entry.campaign, number=entry.today.number + 1)
    phase = entry.add(Phase, round=round_, time_of_day=time_of_day)
    length = entry.campaign.length_of(time_of_day)
    entry.add(ClockReading, phase=phase, left=length, at=steady_time.now(), running=True)
    entry.changes(EVERYTHING)
    return phase


def _read(entry: Entry) -> Clock:
    return entry.today.clock().read(steady_time.now())


def _set(entry: Entry, clock: Clock, sentence: str) -> None:
    entry.add(ClockReading, phase=entry.today.phase, **asdict(clock))
    entry.changes(subjects.name("clock", entry.campaign.pk))
    entry.log(sentence)
