"""Turning panel ids, such as "table-7", into HTML."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import PANELS, Context
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign
from campaign.services import steady_time
from campaign.views.access import Access
from campaign.views.responses import CampaignAddress
from campaign.views.visitors import Visitor

MAX_PANELS = 24
PLAIN_PANELS_KEPT = 8192


class PanelId(NamedTuple):
    name: str
    number: int = 0

    @classmethod
    def parse(cls, text: str) -> "PanelId | None":
        name, _, number = text.partition("-")
        if name in PANELS and number.isdecimal() and len(number) < 19:
            return cls(name, int(number))
        return None

    def admits(self, visitor: Visitor) -> bool:
        access = PANELS[self.name].access
        if access is Access.PLAYER:
            return visitor.player is not None and visitor.player.pk == self.number
        return access.admits(visitor)

    def is_orphan(self, state: CampaignState) -> bool:
        """A deleted player's phone still asks for its panels, until it is signed out."""
        return PANELS[self.name].access is Access.PLAYER and self.number not in state.cast.seats

    def frame(self, html: str, revision: int) -> SafeString:
        return mark_safe(
            f'<div data-panel="{self.name}-{self.number}" data-revision="{revision}">{html}</div>'
        )


def admitted(asked: str, visitor: Visitor) -> list[PanelId] | None:
    """The panels in a list with commas, or None unless this visitor may see every one."""
    named = [PanelId.parse(text) for text in asked.split(",") if text]
    panel_ids = [panel_id for panel_id in named if panel_id and panel_id.admits(visitor)]
    return panel_ids if len(panel_ids) == len(named) <= MAX_PANELS else None


def players_of(panel_ids: Iterable[PanelId]) -> set[int]:
    """Those whose own panels these are. Only their own phones may ask for them."""
    return {one.number for one in panel_ids if PANELS[one.name].access is Access.PLAYER}


def restless(panel_ids: Iterable[PanelId]) -> set[PanelId]:
    return {one for one in panel_ids if PANELS[one.name].is_restless}


def beat(era: str, revision: int) -> str:
    """The first line of every push. It says how far a screen is now current."""
    now = round(steady_time.timestamp() * 1000)
    return json.dumps({"era": era, "revision": revision, "now": now})


def render(state: CampaignState, panel_ids: Iterable[PanelId]) -> dict[PanelId, str]:
    """No request reaches these templates, so a panel cannot depend on who is looking."""
    asked, undrawn = list(panel_ids), defaultdict(list)
    for panel_id in asked:
        if panel_id not in state.drawn or PANELS[panel_id.name].is_restless:
            undrawn[panel_id.name].append(panel_id.number)
    campaign = CampaignAddress(state.campaign.slug)
    for name, numbers in undrawn.items():
        for number, context in PANELS[name].load(state, numbers).items():
            if PANELS[name].is_plain or not context:
                html = _render_plain(name, campaign, tuple(context.items()))
            else:
                html = _render(name, state.campaign, context)
            state.drawn[name, number] = html
    return {panel_id: state.drawn[panel_id] for panel_id in asked}


def framed(state: CampaignState, panel_id: PanelId) -> SafeString:
    return panel_id.frame(render(state, [panel_id])[panel_id], state.campaign.revision)


def outdated(
    state: CampaignState, panel_ids: Collection[PanelId], changes: Changes
) -> set[PanelId]:
    whole = {
        name
        for name, panel in PANELS.items()
        if panel.depends_on is None or changes.outdate(panel.depends_on)
    }
    due = {panel_id for panel_id in panel_ids if panel_id.name in whole}
    for name in {panel_id.name for panel_id in panel_ids} - whole:
        copies = (PanelId(name, number) for number in PANELS[name].stale_copies(state, changes))
        due.update(copy for copy in copies if copy in panel_ids)
    return due


def keep_current_panels(before: CampaignState, state: CampaignState, changes: Changes) -> None:
    """For the next page that shows them. Players' own are too many to be worth going through."""
    shared = {
        PanelId(name, number): html
        for (name, number), html in before.drawn.items()
        if PANELS[name].access is not Access.PLAYER
    }
    stale = outdated(state, shared, changes)
    state.drawn |= {panel_id: html for panel_id, html in shared.items() if panel_id not in stale}


def _render(name: str, campaign: Campaign | CampaignAddress, context: Context) -> str:
    html = render_to_string(PANELS[name].template, {"campaign": campaign, **context})
    return html.strip()


@lru_cache(PLAIN_PANELS_KEPT)
def _render_plain(
    name: str, campaign: CampaignAddress, context: tuple[tuple[str, object], ...]
) -> str:
    return _render(name, campaign, dict(context))
