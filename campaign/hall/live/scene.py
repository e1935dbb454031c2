from functools import cached_property
from typing import Any

from campaign.models import Campaign
from campaign.services import standings
from campaign.services.battlefield.field import Field
from campaign.services.roll import Roll
from campaign.services.today import Today
from jousts.models import Bout, Duel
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
        self.roll.only(pk for bout in self.bouts for pk in bout.player_ids)  # in one query
        return {b.pk: Card.of(b, self.roll, jousts.get(b.joust_id or 0)) for b in self.bouts}

    @cached_property
    def field(self) -> Field:
        return Field(self.roll, self.today)

    @cached_property
    def duels(self) -> list[dict[str, Any]]:
        """Those called and not yet recorded."""
        return [
            {
                "pk": duel.pk,
                "caller": self.roll.seats[duel.caller_id],
                "called": self.roll.seats[duel.called_id],
                "is_due": duel.round.number < self.today.number,
            }
            for duel in Duel.objects.filter(round__campaign=self.campaign).pending()
        ]
