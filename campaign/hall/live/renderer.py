"""What a campaign's open screens need next. This is the hub's work on the database."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from threading import Lock

from django.utils.safestring import SafeString

from campaign.hall.live import admission
from campaign.hall.live.admission import Credentials
from campaign.hall.live.changes import Changes
from campaign.hall.live.rendering import (
    PanelId,
    framed,
    keep_current_panels,
    outdated,
    render,
    restless,
)
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign
from campaign.models.campaign import campaign_by_id


@dataclass(frozen=True)
class RenderRequest:
    # The era and the revision at which the panels in `held` were drawn.
    era: str
    since: int
    held: Collection[PanelId]
    missing: Collection[PanelId]
    present: Collection[Credentials]
    is_beat: bool = False


@dataclass(frozen=True)
class Update:
    era: str
    revision: int
    drawn: dict[PanelId, str]
    lapsed: set[Credentials]


class PanelRenderer:
    """It keeps the last state, and reads again only the parts that have gone stale.

    Call it in a snapshot that has read nothing yet, so that each call sees what the last one saw.
    """

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.state: CampaignState | None = None
        # Pages, and the answers to taps, share the hub's state from other threads.
        self.lock = Lock()

    def prepare(self, request: RenderRequest) -> Update:
        with self.lock:
            campaign = campaign_by_id.first(self.campaign_id)
            if campaign is None:
                return Update("", request.since, {}, set(request.present))
            changes_since = cache(partial(Changes.since, campaign))
            state, due = self._catch_up(campaign, changes_since), set(request.missing)
            if campaign.era != request.era:
                due.update(request.held)
            elif request.held and campaign.revision != request.since:
                due |= outdated(state, request.held, changes_since(request.since))
            if request.is_beat:
                due |= restless(request.held)
            drawn = render(state, [panel_id for panel_id in due if not panel_id.is_orphan(state)])
        return Update(
            campaign.era, campaign.revision, drawn, admission.lapsed(campaign, request.present)
        )

    def panel(self, panel_id: PanelId) -> str:
        with self.lock:
            [campaign] = campaign_by_id(self.campaign_id)
            return framed(self._catch_up(campaign, partial(Changes.since, campaign)), panel_id)

    def for_page(self, campaign: Campaign, panel_id: PanelId) -> SafeString:
        with self.as_of(campaign) as state:
            return framed(state, panel_id)

    def changed(self, campaign: Campaign, panel_ids: list[PanelId], since: int | None) -> str:
        """Those that may differ from how they were at that revision. With none, all of them."""
        with self.as_of(campaign) as state:
            due: Collection[PanelId] = panel_ids
            if since is not None:
                due = outdated(state, panel_ids, Changes.since(campaign, since))
                due |= restless(panel_ids)
            return "".join(framed(state, panel_id) for panel_id in due)

    @contextmanager
    def as_of(self, campaign: Campaign) -> Iterator[CampaignState]:
        """For a request's own snapshot, which a later action may have left behind."""
        with self.lock:
            if self.state is None or _follows(campaign, self.state.campaign):
                yield self._catch_up(campaign, partial(Changes.since, campaign))
                return
        yield CampaignState(campaign)

    def _catch_up(
        self, campaign: Campaign, changes_since: Callable[[int], Changes]
    ) -> CampaignState:
        if self.state is None or self.state.campaign.era != campaign.era:
            self.state = CampaignState(campaign)
        elif (was := self.state.campaign.revision) != campaign.revision:
            changes, before = changes_since(was), self.state
            self.state = before.after(campaign, changes)
            keep_current_panels(before, self.state, changes)
        return self.state


def _follows(campaign: Campaign, earlier: Campaign) -> bool:
    """Revisions of different eras cannot be compared, since a restore takes the revision back."""
    return campaign.era == earlier.era and campaign.revision >= earlier.revision
