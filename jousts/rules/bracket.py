"""A knock-out's matches, and who meets in them (D1 to D3).

Matches are numbered from the final, which is 1. The victors of 2n and 2n + 1 meet in n.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Generic, TypeVar

from campaign.rules.refusal import Refusal
from jousts.rules.sides import Pair, Side

R = TypeVar("R", bound=Hashable)

MIN_RIDERS = 2
MAX_RIDERS = 64
FINAL = 1
# The state of a walkover that neither rider is given.
STRUCK_OUT = "struck_out"


class Seeding(StrEnum):
    LOT = "lot"
    STANDING = "standing"
    HAND = "hand"

    @property
    def label(self) -> str:
        return f"By {self}"


@dataclass(frozen=True)
class Meeting(Generic[R]):
    """A match that has begun. It stands, whatever is corrected beneath it (D3)."""

    riders: Pair[R]
    # None while they ride.
    victor: Side | None = None
    # Neither goes on (D2).
    is_struck_out: bool = False


@dataclass(frozen=True)
class Bracket(Generic[R]):
    # The top seed first. A late rider can leave a seed before theirs empty.
    seeds: Sequence[R | None]
    # By match. One that was drawn, abandoned or void has none, and is ridden again (D2).
    meetings: Mapping[int, Meeting[R]]

    @property
    def places(self) -> int:
        return places_for(len(self.seeds))

    @property
    def stages(self) -> list[range]:
        """The matches of each stage, from the first to the final."""
        widths = [self.places >> n for n in range(1, self.places.bit_length())]
        return [range(width, 2 * width) for width in widths]

    def due(self, match: int) -> Pair[R | None]:
        """Who should meet in it, by the results so far. None is a bye, or not yet known."""
        upper, lower = feeders(match)
        return self.victor(upper), self.victor(lower)

    def riders(self, match: int) -> Pair[R | None]:
        return self.meetings[match].riders if match in self.meetings else self.due(match)

    def is_bye(self, match: int) -> bool:
        """Whoever reaches it has nobody to meet."""
        return match not in self.meetings and any(map(self.is_empty, feeders(match)))

    def is_empty(self, match: int) -> bool:
        """Nobody will ever come out of it."""
        if match >= self.places:
            return self.victor(match) is None
        if meeting := self.meetings.get(match):
            return meeting.is_struck_out
        return all(map(self.is_empty, feeders(match)))

    def is_decided(self, match: int) -> bool:
        return self.victor(match) is not None or self.is_empty(match)

    def open_byes(self) -> dict[int, int]:
        """By match, each empty seed that a late rider could take, the lowest first (D1)."""
        order, is_over = seed_order(self.places), self.is_decided(FINAL)
        byes = {
            match: order[2 * match + 1 - self.places]
            for match in self.stages[0]
            if self.is_bye(match) and not self.is_overtaken(match) and not is_over
        }
        return dict(sorted(byes.items(), key=lambda bye: bye[1]))

    def victor(self, match: int) -> R | None:
        """Beneath the first stage, each number is a place in the draw, and gives its rider."""
        if match >= self.places:
            seed = seed_order(self.places)[match - self.places]
            return self.seeds[seed - 1] if seed <= len(self.seeds) else None
        if meeting := self.meetings.get(match):
            return None if meeting.victor is None else meeting.riders[meeting.victor]
        upper, lower = feeders(match)
        if self.is_empty(lower):
            return self.victor(upper)
        return self.victor(lower) if self.is_empty(upper) else None

    @property
    def champion(self) -> R | None:
        return self.victor(FINAL)

    def is_still_in(self, rider: R) -> bool:
        """They are drawn, have not been put out, and have a match still to ride."""
        undecided = (
            match for stage in self.stages for match in stage if not self.is_decided(match)
        )
        return any(rider in self.riders(match) for match in undecided)

    def is_overtaken(self, match: int) -> bool:
        """Whether a match that it leads to has begun, so that it can no longer matter."""
        return any(later in self.meetings for later in path_from(match))

    def ready(self) -> dict[int, Pair[R]]:
        """The matches that wait to be ridden, the earliest stage first."""
        waiting = {}
        for match in (match for stage in self.stages for match in stage):
            first, second = self.due(match)
            is_open = match not in self.meetings and not self.is_overtaken(match)
            if is_open and first is not None and second is not None:
                waiting[match] = first, second
        return waiting

    def chances(self, beats: Callable[[R, R], float], match: int = FINAL) -> dict[R, float]:
        """Each rider's chance of winning that match. One that is being ridden counts as unbegun."""
        if (victor := self.victor(match)) is not None:
            return {victor: 1.0}
        if self.is_empty(match):
            return {}
        if meeting := self.meetings.get(match):
            upper, lower = ({rider: 1.0} for rider in meeting.riders)
        else:
            upper, lower = (self.chances(beats, feeder) for feeder in feeders(match))
        if not (upper and lower):
            return upper or lower
        wins: dict[R, float] = defaultdict(float)
        for one, reaches in upper.items():
            for other, also_reaches in lower.items():
                chance = beats(one, other)
                wins[one] += reaches * also_reaches * chance
                wins[other] += reaches * also_reaches * (1 - chance)
        return dict(wins)


def check_field(riders: int) -> None:
    if not MIN_RIDERS <= riders <= MAX_RIDERS:
        sentence = f"A knock-out has from {MIN_RIDERS} to {MAX_RIDERS} riders, not {riders}."
        raise Refusal(sentence, clause="D1")


def seeded_by_hand(riders: Sequence[R], typed: Mapping[R, int]) -> list[R]:
    """A typed seed is that rider's, and the others fill the places left, as they are listed."""
    by_seed = {seed: rider for rider, seed in typed.items()}
    others = (rider for rider in riders if rider not in typed)
    return [
        by_seed[seed] if seed in by_seed else next(others) for seed in range(1, len(riders) + 1)
    ]


def places_for(riders: int) -> int:
    """The next power of two."""
    return 1 << (riders - 1).bit_length()


@cache
def seed_order(places: int) -> tuple[int, ...]:
    """Down the first stage. Of eight: 1 v 8, 4 v 5, 2 v 7, 3 v 6."""
    if places == 1:
        return (1,)
    return tuple(seed for top in seed_order(places // 2) for seed in (top, places + 1 - top))


def feeders(match: int) -> Pair[int]:
    return 2 * match, 2 * match + 1


def path_from(match: int) -> Iterator[int]:
    """The matches that its victor would go on to."""
    while match := match // 2:
        yield match


def stage_name(match: int) -> str:
    """As in "the semi-finals"."""
    riders = 1 << match.bit_length()
    return {2: "final", 4: "semi-finals", 8: "quarter-finals"}.get(riders, f"last {riders}")


def match_terms(match: int) -> str:
    """Written down for its bout, which is what lets a bout be for nothing (W8)."""
    return f"{match_name(match).capitalize()} of the knock-out"


def match_name(match: int) -> str:
    """As in "they meet in a semi-final"."""
    stage = stage_name(match)
    return f"a {stage.removesuffix('s')}" if stage.endswith("finals") else f"the {stage}"
