"""What a campaign's open screens need next. This is the hub's work on the database."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, partial
from threading import Lock

from campaign.hall.live import admission
from campaign.hall.live.admission import Credentials
from campaign.hall.live.changes import Changes
from campaign.hall.live.rendering import PanelId, draw, framed, outdated
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign


@dataclass(frozen=True)
class RenderRequest:
    # The revision at which the panels in `held` were drawn.
    since: int
    held: Collection[PanelId]
    missing: Collection[PanelId]
    present: Collection[Credentials]


@dataclass(frozen=True)
class Update:
    revision: int
    drawn: dict[PanelId, str]
    lapsed: set[Credentials]


class PanelRenderer:
    """It keeps its last scene, and reads again only the parts that the news has outdated.

    Call it in a snapshot that has read nothing yet, so that each turn sees what the last one saw.
    """

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.state: CampaignState | None = None
        # The answer to a tap shares the hub's scene, from another thread.
        self.turn = Lock()

    def prepare(self, wants: RenderRequest) -> Update:
        with self.turn:
            campaign = Campaign.objects.filter(pk=self.campaign_id).first()
            if campaign is None:
                return Update(wants.since, {}, set(wants.present))
            news_since = cache(partial(Changes.since, campaign))
            state, due = self._catch_up(campaign, news_since), set(wants.missing)
            if wants.held and campaign.revision != wants.since:
                due |= outdated(state, wants.held, news_since(wants.since))
            drawn = draw(state, due)
        return Update(campaign.revision, drawn, admission.lapsed(campaign, wants.present))

    def panel(self, address: PanelId) -> str:
        with self.turn:
            campaign = Campaign.objects.get(pk=self.campaign_id)
            return framed(self._catch_up(campaign, partial(Changes.since, campaign)), address)

    def _catch_up(self, campaign: Campaign, news_since: Callable[[int], Changes]) -> CampaignState:
        if self.state is None:
            self.state = CampaignState(campaign)
        elif (was := self.state.campaign.revision) != campaign.revision:
            self.state = self.state.after(campaign, news_since(was))
        return self.state
