"""The working of a pass in words, for pages and transcripts alike."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaign.rules.wording import counted
from jousts.rules.sides import Pair, Side
from jousts.rules.tilt.passes import Pass
from jousts.rules.tilt.run import Run
from jousts.rules.tilt.steps import Slot, StepKind, TiltStep
from jousts.rules.tilt.test import RollResult
from jousts.rules.tilt.tilt import Tilt


@dataclass(frozen=True)
class WorkingLine:
    slot: Slot
    heading: str
    result: RollResult | None
    outcome: str
    # The outcome of a strike or a seat test in a word or two, for the hall.
    gist: str = ""


@dataclass(frozen=True)
class Working:
    """Fields are in the order they are told. A pass still being entered leaves some empty."""

    number: int
    title: str
    manoeuvres: str
    first_slot: Slot
    clash: tuple[WorkingLine, ...]
    verdict: str
    line_of_t9: int | None
    breaths: tuple[WorkingLine, ...]
    standing: tuple[str, ...]


def workings(tilt: Tilt, names: Pair[str] | None = None) -> list[Working]:
    """Leaves out a pass whose manoeuvres are still sealed, so anyone may be shown these."""
    names = names or tilt.names
    told = [_working(each, names) for each in tilt.passes if each.is_revealed]
    if tilt.correction and told:
        told[-1] = replace(told[-1], verdict=tilt.correction.sentence(names), line_of_t9=None)
    return told


def entry_in_brief(slot: Slot, entry: TiltStep, names: Pair[str]) -> str:
    """For one that has no place in the working."""
    chosen = entry.manoeuvre.label if entry.manoeuvre else entry.roll or "declined"
    return f"Pass {slot.number}, {names[slot.side]}'s {slot.step.label}: {chosen}"


def _working(ridden: Pass, names: Pair[str]) -> Working:
    runs, verdict = ridden.runs, ridden.verdict
    chosen = [(names[side], runs[side].manoeuvre) for side in ridden.order]
    announced = verdict.sentence(names) if verdict else ""
    if verdict and all(run.is_unhorsed and run.health_before_breath for run in runs):
        announced = f"Both are unhorsed, and remount. {announced}"
    return Working(
        number=ridden.number,
        title=f"Pass {ridden.number}" + (", a final pass" if ridden.is_final else ""),
        manoeuvres=" ".join(f"{name}: {choice.label}." for name, choice in chosen if choice),
        first_slot=Slot(ridden.number, ridden.first, StepKind.MANOEUVRE),
        clash=(*_strikes(ridden, names), *_seats(ridden, names)),
        verdict=announced,
        line_of_t9=verdict.line if verdict else None,
        breaths=tuple(_breaths(ridden, names)),
        standing=tuple(_standing(names[side], runs[side]) for side in Side) if verdict else (),
    )


def _strikes(ridden: Pass, names: Pair[str]) -> Iterator[WorkingLine]:
    for side in ridden.order:
        run, struck = ridden.runs[side], ridden.runs[side.other]
        if not run.strike:
            continue
        if run.strike.is_success:
            gist = f"deals {struck.wound}"
            outcome = (
                f"A strike of {counted(run.degrees, 'degree')} deals {struck.wound} "
                f"(base {run.base} x {run.degrees}, less armour {struck.sheet.armour})."
            )
        elif run.strike.is_critical_failure:
            gist, outcome = "misses", "The lance misses or glances off."
        else:
            gist, outcome = "shatters", "The lance shatters, to no effect."
        slot = Slot(ridden.number, side, StepKind.STRIKE)
        yield WorkingLine(slot, f"{names[side]}'s strike", run.strike, outcome, gist)


def _seats(ridden: Pass, names: Pair[str]) -> Iterator[WorkingLine]:
    for side in ridden.order:
        if (run := ridden.runs[side]).seat:
            outcome = f"Unhorsed, and falls for {run.fall}." if run.is_unhorsed else "Holds."
            gist = "falls" if run.is_unhorsed else "holds"
            slot = Slot(ridden.number, side, StepKind.SEAT)
            yield WorkingLine(slot, f"{names[side]}'s seat test", run.seat, outcome, gist)


def _breaths(ridden: Pass, names: Pair[str]) -> Iterator[WorkingLine]:
    for side in ridden.order:
        run, heading = ridden.runs[side], f"{names[side]}'s breath"
        slot = Slot(ridden.number, side, StepKind.BREATH)
        if run.breath:
            recovery = f"Health goes from {run.health_before_breath} to {run.health}"
            yield WorkingLine(
                slot, heading, run.breath, f"{counted(run.breath.degrees, 'degree')}: {recovery}."
            )
        elif run.declined_breath:
            yield WorkingLine(slot, heading, None, "Declined.")


def _standing(name: str, run: Run) -> str:
    strikes, degrees = counted(run.count.strikes, "strike"), counted(run.count.degrees, "degree")
    return f"{name}: Health {run.health} of {run.sheet.health}, {strikes}, {degrees}."
