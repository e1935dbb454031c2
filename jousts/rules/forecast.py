"""How long a cup bout should run, and who should win it (K7). Computed, never sampled."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import comb

from jousts.rules.cups import FACES, Scoring, Ties
from jousts.rules.sides import Pair


@dataclass(frozen=True)
class Forecast:
    passes: float
    challenger_wins: float


@cache
def forecast(dice: Pair[int], scoring: Scoring, ties: Ties = Ties.AGAIN) -> Forecast:
    mine, theirs = dice
    if not mine or not theirs:
        return Forecast(0, float(not mine))
    win, lose = beats(mine, theirs, scoring), beats(theirs, mine, scoring)
    chances = {(mine - 1, theirs): win, (mine, theirs - 1): lose}
    if (tied := ties.leave(dice)) != dice:
        chances[tied] = chances.get(tied, 0) + 1 - win - lose
    # A tie that leaves the cups as they were only stretches the wait for a pass that does not.
    moves_on = sum(chances.values())
    passes, challenger_wins = 1.0, 0.0
    for left, chance in chances.items():
        after = forecast(left, scoring, ties)
        passes += chance * after.passes
        challenger_wins += chance * after.challenger_wins
    return Forecast(passes / moves_on, challenger_wins / moves_on)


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
