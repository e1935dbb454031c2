"""What a campaign's open screens need next. This is the hub's work on the database."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, partial
from threading import Lock

from campaign.hall.live import admission
from campaign.hall.live.admission import Credentials
from campaign.hall.live.drawing import Address, draw, framed, outdated
from campaign.hall.live.news import News
from campaign.hall.live.scene import Scene
from campaign.models import Campaign


@dataclass(frozen=True)
class Wants:
    # The revision at which the panels in `held` were drawn.
    since: int
    held: Collection[Address]
    missing: Collection[Address]
    present: Collection[Credentials]


@dataclass(frozen=True)
class Update:
    revision: int
    drawn: dict[Address, str]
    lapsed: set[Credentials]


class Reader:
    """It keeps its last scene, and reads again only the parts that the news has outdated.

    Call it in a snapshot that has read nothing yet, so that each turn sees what the last one saw.
    """

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.scene: Scene | None = None
        # The answer to a tap shares the hub's scene, from another thread.
        self.turn = Lock()

    def prepare(self, wants: Wants) -> Update:
        with self.turn:
            campaign = Campaign.objects.filter(pk=self.campaign_id).first()
            if campaign is None:
                return Update(wants.since, {}, set(wants.present))
            news_since = cache(partial(News.since, campaign))
            scene, due = self._catch_up(campaign, news_since), set(wants.missing)
            if wants.held and campaign.revision != wants.since:
                due |= outdated(scene, wants.held, news_since(wants.since))
            drawn = draw(scene, due)
        return Update(campaign.revision, drawn, admission.lapsed(campaign, wants.present))

    def panel(self, address: Address) -> str:
        with self.turn:
            campaign = Campaign.objects.get(pk=self.campaign_id)
            return framed(self._catch_up(campaign, partial(News.since, campaign)), address)

    def _catch_up(self, campaign: Campaign, news_since: Callable[[int], News]) -> Scene:
        if self.scene is None:
            self.scene = Scene(campaign)
        elif (was := self.scene.campaign.revision) != campaign.revision:
            self.scene = self.scene.after(campaign, news_since(was))
        return self.scene
