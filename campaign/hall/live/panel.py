"""A panel is a part of a screen that the server keeps current."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.hall.live.scene import Scene
from campaign.views.access import Access

Context = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    """Its template is hall/panels/NAME.html.

    A panel may have one copy for each player or bout, known by number. `load` gives the context
    of every copy asked for. Copies that share a context object are rendered once.
    """

    name: str
    access: Access
    load: Callable[[Scene, Collection[int]], Mapping[int, Context]]
    # The kinds of subject that change every copy, or None if any action may.
    moves_with: Collection[str] | None = None
    # The subjects that change one copy.
    own: Callable[[Scene, int], Collection[str]] = lambda scene, number: ()


def single(
    load: Callable[[Scene], Context],
) -> Callable[[Scene, Collection[int]], dict[int, Context]]:
    return lambda scene, numbers: dict.fromkeys(numbers, load(scene))
