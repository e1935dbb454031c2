"""The next Day Break of a practice campaign, played from outside the browser."""

from tests.browser.high_noon import HighNoon
from tests.live.client import call_off_battles

# Each holds the region with their own id. The first House hosts a joust.
ATTACKERS, DEFENDERS = (5, 6, 7), (9, 10, 11)


class DayBreak(HighNoon):
    def begin(self):
        call_off_battles(self.control)
        self.advance(2)
        self.announce(1, "By the stage", [16])
        self.advance(1)
        self.regions = dict(self.server.query("SELECT id, name FROM campaign_region"))

    def gather(self):
        """Papers that bring the attackers to their base, and the defenders to the target."""
        for side in (ATTACKERS, DEFENDERS):
            for player in side:
                self.tap("ledger/send/papers", by=player, destination=side[0])

    def send_order(self, supporters=ATTACKERS):
        [(banner,)] = self.server.query("SELECT id FROM campaign_banner WHERE region_id = 5")
        order = {"region": DEFENDERS[0], "base": ATTACKERS[0], "holder": ATTACKERS[1]}
        self.tap("ledger/send/order", by=5, players=supporters, banners=banner, **order)
