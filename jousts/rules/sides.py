from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Indexed by Side, so that no rule is written once for each rider.
Pair: TypeAlias = tuple[T, T]


class Side(IntEnum):
    CHALLENGER = 0
    CHALLENGED = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


def pair(of: Callable[[Side], T]) -> Pair[T]:
    return of(Side.CHALLENGER), of(Side.CHALLENGED)


def higher(scores: Pair[int]) -> Side | None:
    if scores[0] == scores[1]:
        return None
    return Side(scores[1] > scores[0])
