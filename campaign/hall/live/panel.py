"""A panel is a part of a screen that the server keeps current."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.hall.live.changes import Changes
from campaign.hall.live.state import CampaignState
from campaign.views.access import Access

Context = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    """Its template is hall/panels/NAME.html.

    A panel may have one copy for each player or bout, known by number. `load` gives the context
    of every copy asked for.
    """

    name: str
    access: Access
    load: Callable[[CampaignState, Collection[int]], Mapping[int, Context]]
    # The kinds of news that change every copy, or None if any may.
    depends_on: Collection[str] | None = None
    # The other copies that some news has changed.
    also: Callable[[CampaignState, Changes], Collection[int]] = lambda state, news: ()
    # Its contexts hold only hashable values, and no rows: equal ones are rendered once.
    is_plain: bool = False


def single(
    load: Callable[[CampaignState], Context],
) -> Callable[[CampaignState, Collection[int]], dict[int, Context]]:
    return lambda state, numbers: dict.fromkeys(numbers, load(state))
