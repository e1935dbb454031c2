"""A cup bout's rows, run through the rules."""

import math
from dataclasses import dataclass

from jousts.models import Bout, Filling, Pass
from jousts.rules.bout import Format
from jousts.rules.cups import Claim, Cups
from jousts.rules.forecast import Forecast, forecast
from jousts.rules.sides import Pair, Side, pair


@dataclass(frozen=True)
class FinishedPass:
    """All that the hall may know of a pass."""

    number: int
    first: Side
    winner: Side | None
    claims: Pair[Claim] | None
    showing: Pair[int] | None


def cups_of(bout: Bout, before: float = math.inf) -> Cups | None:
    """Now, or as they were before the action with that id. None until the cups are filled."""
    fillings = list(bout.fillings.all()) if bout.format == Format.CUPS else []
    if not fillings or fillings[0].action_id >= before:
        return None
    cups = Cups(fillings[0].dice, ties=bout.cup_rulings.rules.ties)
    events: list[Filling | Pass] = [*fillings[1:], *bout.passes.all()]
    for event in sorted(events, key=lambda fact: fact.action_id):
        if event.action_id >= before:
            break
        cups = cups.refilled(event.dice) if isinstance(event, Filling) else cups.after(event.won_by)
    return cups


def forecast_of(bout: Bout) -> Forecast | None:
    """From here on. None unless it is an open bout whose cups are filled."""
    cups = None if bout.result else cups_of(bout)
    return forecast(cups.dice, bout.cup_rulings.rules.scoring, cups.ties) if cups else None


def sealed(bout: Bout, number: int) -> Pair[Claim | None]:
    """Secret until that pass's cups are lifted."""
    claims = {row.side: row.claim for row in bout.claims.all() if row.number == number}
    return pair(claims.get)


def counted_by_riders(bout: Bout, number: int) -> Pair[int | None]:
    """What each says that their cup shows. Secret until both have said."""
    rows = bout.counts.all() if bout.was_handed_over else ()
    return pair({row.side: row.showing for row in rows if row.number == number}.get)


def finished_passes(bout: Bout) -> list[FinishedPass]:
    if bout.format != Format.CUPS:
        return []
    claims = {(row.number, row.side): row.claim for row in bout.claims.all()}
    return [
        FinishedPass(
            row.number,
            Side(row.first),
            row.won_by,
            (claims[row.number, 0], claims[row.number, 1]) if row.showing else None,
            row.showing,
        )
        for row in bout.passes.all()
    ]
