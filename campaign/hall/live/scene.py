from functools import cached_property

from campaign.models import Campaign
from campaign.services import standings
from campaign.services.roll import Roll
from campaign.services.today import Today
from jousts.models import Bout
from jousts.services.lists import Lists
from jousts.views.cards import Card


class Scene:
    """A campaign at one moment. Panels drawn together share it, so nothing is read twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.roll = Roll(campaign)

    @cached_property
    def today(self) -> Today:
        return Today.of(self.campaign)

    @cached_property
    def lists(self) -> Lists:
        return Lists(self.today.round)

    @cached_property
    def holdings(self) -> dict[int, standings.Holdings]:
        return standings.holdings(self.campaign)

    @cached_property
    def standings(self) -> standings.Standings:
        return standings.Standings.of(self.roll, self.holdings)

    @cached_property
    def bouts(self) -> list[Bout]:
        return list(Bout.objects.filter(round=self.today.round).whole())

    @cached_property
    def cards(self) -> dict[int, Card]:
        """This round's bouts."""
        jousts = {joust.pk: joust for joust in self.lists.jousts}
        seats = self.roll.only({pk for bout in self.bouts for pk in bout.player_ids})
        return {b.pk: Card.of(b, seats, jousts.get(b.joust_id or 0)) for b in self.bouts}
