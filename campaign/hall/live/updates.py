"""What a campaign's open screens need next. This is the hub's work on the database."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.live import admission
from campaign.hall.live.admission import Credentials
from campaign.hall.live.drawing import Address, draw, outdated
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
    """It keeps its last scene, and reads again only the parts that the news has outdated."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.scene: Scene | None = None

    def prepare(self, wants: Wants) -> Update:
        campaign = Campaign.objects.filter(pk=self.campaign_id).first()
        if campaign is None:
            return Update(wants.since, {}, set(wants.present))
        due, scene = set(wants.missing), self.scene
        if scene is None or scene.campaign.revision != wants.since:
            scene, due = Scene(campaign), due | set(wants.held)
        elif campaign.revision != wants.since:
            news = News.since(campaign, wants.since)
            scene = scene.after(campaign, news)
            due |= outdated(scene, wants.held, news)
        self.scene = scene
        return Update(
            campaign.revision, draw(scene, due), admission.lapsed(campaign, wants.present)
        )
