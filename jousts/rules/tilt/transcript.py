"""A tilt written out, ready to paste."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.rules.wording import counted
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.markup import Markup
from jousts.rules.tilt.odds import Odds, Pairing, Stances
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.sheet import Sheet
from jousts.rules.tilt.test import RollResult
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.working import Working, WorkingLine, workings


@dataclass(frozen=True)
class Transcript:
    markup: Markup
    text: str


def of_tilt(tilt: Tilt, markup: Markup) -> str:
    return _whole(tilt, markup, _passes(tilt, markup))


def of_odds(pairing: Pairing, stances: Stances, odds: Odds, markup: Markup) -> str:
    names = _names(pairing.sheets, markup)
    wins = [f"{names[side]} ({stances[side].label}) wins: {odds.win[side]:.4%}" for side in Side]
    return markup.section(_title(pairing.rulings, names), [*wins, f"A draw: {odds.draw:.4%}"])


def by_title(tilt: Tilt) -> dict[str, list[Transcript]]:
    """The whole tilt and then each pass, the latest first, in every markup."""
    titled: dict[str, list[Transcript]] = defaultdict(list)
    for markup in Markup:
        passes = _passes(tilt, markup)
        titled["The tilt"].append(Transcript(markup, _whole(tilt, markup, passes)))
        for number in reversed(passes):
            titled[f"Pass {number}"].append(Transcript(markup, passes[number]))
    return dict(titled)


def since(before: Tilt, after: Tilt) -> list[str]:
    """In plain text, what has been added to the pass that `before` was at."""
    number = before.current.number
    known = [item for w in workings(before) if w.number == number for item in _events(w)]
    [working] = (each for each in workings(after) if each.number == number)
    is_complete = not after.passes[number - 1].due
    return [*_events(working)[len(known) :], *(working.standing if is_complete else ())]


def _whole(tilt: Tilt, markup: Markup, passes: dict[int, str]) -> str:
    names = _names(tilt.sheets, markup)
    riders = [
        f"{name}: passive {run.sheet.passive}, base damage {run.base}, "
        f"armour {run.sheet.armour}, Health {run.sheet.health}."
        for name, run in zip(names, tilt.current.runs, strict=True)
    ]
    # Control's word is the last pass's verdict, if any pass was begun.
    if tilt.correction and not passes:
        riders.append(markup.strong(tilt.correction.sentence(names)))
    return "\n\n".join([markup.section(_title(tilt.rulings, names), riders), *passes.values()])


def _passes(tilt: Tilt, markup: Markup) -> dict[int, str]:
    told = workings(tilt, _names(tilt.sheets, markup))
    return {working.number: _pass(working, markup) for working in told}


def _names(sheets: Pair[Sheet], markup: Markup) -> Pair[str]:
    return pair(lambda side: markup.escape(sheets[side].name))


def _title(rulings: Rulings, names: Pair[str]) -> str:
    return f"A tilt of {counted(rulings.passes, 'pass', 'passes')}: {' v '.join(names)}."


def _pass(working: Working, markup: Markup) -> str:
    return markup.section(working.title, [*_events(working, markup), *working.standing])


def _events(working: Working, markup: Markup = Markup.TEXT) -> list[str]:
    items = [working.manoeuvres, *map(_line, working.clash)]
    if working.verdict:
        by_the_rules = f" (T9, line {working.line_of_t9})" if working.line_of_t9 else ""
        items.append(f"{markup.strong(working.verdict)}{by_the_rules}")
    return [*items, *map(_line, working.breaths)]


def _line(line: WorkingLine) -> str:
    roll = f"{of_roll(line.result)} " if line.result else ""
    return f"{line.heading}: {roll}{line.outcome}"


def of_roll(result: RollResult) -> str:
    dice = " ".join(map(str, result.kept)) or f"kept dice {result.roll.kept_sum}"
    if result.dropped:
        dice += f" (dropped {' '.join(map(str, result.dropped))})"
    if modifier := result.test.modifier:
        dice += f" {modifier:+}"
    return f"{dice} = {result.total} v {result.test.target}."
