"""How long a cup bout should run, and who should win it (K7). Computed, never sampled."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import comb

from jousts.rules.cups import FACES, Scoring
from jousts.rules.sides import Pair


@dataclass(frozen=True)
class Forecast:
    passes: float
    challenger_wins: float


@cache
def forecast(dice: Pair[int], scoring: Scoring) -> Forecast:
    mine, theirs = dice
    if not mine or not theirs:
        return Forecast(0, float(not mine))
    win, lose = beats(mine, theirs, scoring), beats(theirs, mine, scoring)
    won, lost = forecast((mine - 1, theirs), scoring), forecast((mine, theirs - 1), scoring)
    # A tie leaves the cups as they were, so it only stretches the wait for a decided pass.
    decided = win + lose
    return Forecast(
        (1 + win * won.passes + lose * lost.passes) / decided,
        (win * won.challenger_wins + lose * lost.challenger_wins) / decided,
    )


def beats(mine: int, theirs: int, scoring: Scoring) -> float:
    """The chance that a cup of `mine` dice wins a pass against a cup of `theirs`."""
    at_most = _scores_at_most(theirs, scoring)
    chances = enumerate(_scores(mine, scoring))
    return sum(chance * at_most[min(score - 1, theirs)] for score, chance in chances if score)


def best_count(dice: int, scoring: Scoring) -> int:
    """Compared in whole numbers, since floats cannot tell the last few counts apart."""
    ways = _ways(dice)
    return max(
        range(1, dice + 1),
        key=lambda count: (sum(scoring.score(count, n) * w for n, w in enumerate(ways)), -count),
    )


def _ways(dice: int) -> list[int]:
    """How many rolls show a given face 0 times, once, twice and so on."""
    return [comb(dice, n) * (FACES - 1) ** (dice - n) for n in range(dice + 1)]


@cache
def _scores(dice: int, scoring: Scoring) -> list[float]:
    count = best_count(dice, scoring)
    chances = [0.0] * (dice + 1)
    for showing, ways in enumerate(_ways(dice)):
        chances[scoring.score(count, showing)] += ways / FACES**dice
    return chances


@cache
def _scores_at_most(dice: int, scoring: Scoring) -> list[float]:
    return list(accumulate(_scores(dice, scoring)))
