"""A tilt's rows, run through the rules."""

from dataclasses import replace

from jousts.models import Bout
from jousts.rules.bout import Format, Outcome
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.passes import Pass
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.tilt import Correction, Tilt

NAMELESS = ("", "")


def pairing_of(bout: Bout, names: Pair[str] = NAMELESS) -> Pairing | None:
    """None for a cup bout, and for a tilt entered from paper."""
    rows = {row.side: row for row in bout.tilt_sheets.all()} if bout.format == Format.TILT else {}
    if not rows:
        return None
    return Pairing(pair(lambda side: rows[side].sheet(names[side])), bout.tilt_rulings.rulings)


def tilt_of(bout: Bout, names: Pair[str] = NAMELESS) -> Tilt | None:
    """As the whole hall may know it, so without a sealed manoeuvre. None until it starts."""
    pairing = pairing_of(bout, names)
    if pairing is None or not (precedences := list(bout.precedences.all())):
        return None
    entries = [row.entry for row in bout.tilt_entries.all()]
    tilt = Tilt.begin(pairing.sheets, pairing.rulings, Side(precedences[-1].side))
    tilt = tilt.replay(entries[:-1] if sealed_manoeuvre(bout) else entries)
    if bout.result and not _ended_by_the_dice(bout, tilt):
        return replace(tilt, correction=Correction(bout.state, bout.victor))
    return tilt


def _ended_by_the_dice(bout: Bout, tilt: Tilt) -> bool:
    if not tilt.verdict:
        return False
    by_the_dice = Outcome(tilt.verdict.victor)
    return (bout.state, bout.victor) == (by_the_dice.state, by_the_dice.victor)


def sealed_manoeuvre(bout: Bout) -> TiltStep | None:
    """The first manoeuvre of a pass, which is secret until the second is in."""
    if bout.format != Format.TILT:
        return None
    chosen = [row for row in bout.tilt_entries.all() if row.step == StepKind.MANOEUVRE]
    return chosen[-1].entry if len(chosen) % 2 else None


def judged_passes(bout: Bout) -> list[Pass]:
    tilt = tilt_of(bout)
    return [ridden for ridden in tilt.passes if ridden.verdict] if tilt else []
