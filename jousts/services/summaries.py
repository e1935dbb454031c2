"""What can be said of any bout, whatever its format and whoever rode. Load it `whole()`."""

from campaign.services.cast import Cast
from jousts.models import Bout
from jousts.rules.sides import Pair
from jousts.services import riders
from jousts.services.tilt_state import judged_passes


def rider_names(bout: Bout, cast: Cast) -> Pair[str]:
    return riders.names(riders.of_bout(bout, cast))


def passes_ridden(bout: Bout) -> int:
    return len(judged_passes(bout) if bout.is_tilt else bout.passes.all())
