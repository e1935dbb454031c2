"""Short ways to draw and ride a knock-out."""

from campaign.hall.live.state import CampaignState
from campaign.services.cast import Cast
from jousts.display.brackets import BracketDisplay
from jousts.rules.bracket import Seeding
from jousts.rules.sides import Side
from jousts.services import bouts, knockouts, queue
from jousts.services.knockout_state import draw_at
from jousts.services.knockouts import Conditions

FOR_NOTHING = Conditions()


class Knockout:
    def __init__(self, game, joust):
        self.game, self.joust = game, joust

    def draw(self, conditions=FOR_NOTHING, riders=None, seeding=Seeding.HAND):
        """Unless riders are named, match 2 is Maud against Osric, and 3 Søren against Yelena."""
        game = self.game
        riders = riders or [game.maud, game.soren, game.yelena, game.osric]
        return knockouts.draw(game.control, self.joust, riders, seeding, conditions)

    @property
    def state(self):
        return draw_at(self.joust.pk, Cast(self.game.campaign))

    @property
    def display(self):
        return BracketDisplay.of(self.joust, self.state)

    @property
    def queue(self):
        return list(map(str, CampaignState(self.game.campaign).queue.at(self.joust.pk)))

    def open(self, match):
        return self.game.bout(queue.open_bout(self.game.control, self.state.queued[match]))

    def win(self, match, victor=Side.CHALLENGER):
        bouts.call(self.game.control, bout := self.open(match), victor)
        return bout
