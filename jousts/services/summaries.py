"""What can be said of any bout, whatever its format and whoever rode. Load it `whole()`."""

from campaign.services.cast import Cast
from jousts.models import Appeal, Bout
from jousts.rules.bout import Format, Outcome, State
from jousts.rules.sides import Pair
from jousts.services import riders
from jousts.services.cup_state import cups_of
from jousts.services.tilt_state import judged_passes, tilt_of


def rider_names(bout: Bout, cast: Cast) -> Pair[str]:
    return riders.names(riders.of_bout(bout, cast))


def passes_ridden(bout: Bout) -> int:
    match Format(bout.format):
        case Format.CUPS:
            return len(bout.passes.all())
        case Format.TILT:
            return len(judged_passes(bout))


def unconfirmed(bout: Bout) -> Outcome | None:
    """The result that riders keeping score have reached, until Control confirms it (W14)."""
    if bout.state is not State.OPEN or not bout.was_handed_over:
        return None
    if cups := cups_of(bout):
        return None if cups.victor is None else Outcome(cups.victor)
    tilt = tilt_of(bout)
    return Outcome(tilt.verdict.victor) if tilt and tilt.verdict else None


def open_appeals(bout: Bout) -> list[Appeal]:
    if bout.state is not State.OPEN or not bout.was_handed_over:
        return []
    return [appeal for appeal in bout.appeals.all() if appeal.is_open]


def dispute(bout: Bout) -> Appeal | None:
    """The appeal that halts it, if any."""
    return next((appeal for appeal in open_appeals(bout) if appeal.number), None)
