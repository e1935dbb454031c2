"""A panel is a part of a screen that the server keeps current."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.state import CampaignState
from campaign.views.access import Access

Context = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    """A panel may have one copy for each player or bout, known by number.

    `load` gives the context of every copy asked for.
    """

    name: str
    access: Access
    load: Callable[[CampaignState, Collection[int]], Mapping[int, Context]]
    # What makes every copy stale, besides the cast. With None, every action does.
    depends_on: Collection[Aspect] | None = None
    # Which copies other changes have made stale.
    stale_copies: Callable[[CampaignState, Changes], Collection[int]] = lambda state, changes: ()
    # Its contexts hold only hashable values, and no rows: equal ones are rendered once.
    is_plain: bool = False
    # It can change with no action, as time passes and phones come and go, so each beat draws it.
    is_restless: bool = False
    # Set by `register`.
    template: str = ""


# By name. Each screen adds its own as the app starts.
PANELS: dict[str, Panel] = {}


def register(screen: str, *panels: Panel) -> None:
    for panel in panels:
        assert panel.name not in PANELS, f"There are two panels named {panel.name}."
        PANELS[panel.name] = replace(panel, template=f"hall/{screen}/panels/{panel.name}.html")


def single(
    load: Callable[[CampaignState], Context],
) -> Callable[[CampaignState, Collection[int]], dict[int, Context]]:
    return lambda state, numbers: dict.fromkeys(numbers, load(state))
