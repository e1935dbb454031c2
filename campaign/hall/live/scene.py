from collections.abc import Collection
from functools import cached_property

from campaign.hall.live.news import News
from campaign.models import Campaign
from campaign.services.battlefield.field import Field
from campaign.services.roll import Roll
from campaign.services.standings import Holdings, Standings, holdings
from campaign.services.today import Today
from jousts.display.bouts import Card
from jousts.models import Bout
from jousts.services.duels import Appointment, appointments
from jousts.services.lists import Lists

# The kinds of news that can change each part of a scene.
JOUSTS = {"phase", "joust", "reply"}
BOUTS = {"phase", "bout", "pass", "correction", "duel"}
FIELD = {*JOUSTS, "battle", "banner", "loan", "region"}
DUELS = {"phase", "duel"}


class Scene:
    """A campaign at one moment. Panels drawn together share it, so nothing is read twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.roll = Roll(campaign)

    def after(self, campaign: Campaign, news: News) -> "Scene":
        """The next scene. It takes over whatever this one read and the news has left true."""
        scene = Scene(campaign)
        if news.is_sweeping:
            return scene
        scene.roll, read = self.roll, vars(self)
        if news.touches({"region"}):
            vars(scene.roll).pop("lands", None)
        for part, kinds in {"today": {"phase"}, "field": FIELD, "duels": DUELS}.items():
            if part in read and not news.touches(kinds):
                setattr(scene, part, read[part])
        if "lists" in read and not news.touches(JOUSTS):
            scene.lists = self.lists.with_bouts_unread()
        if "holdings" in read:
            scene.holdings = self.holdings | holdings(campaign, news.ids("purse"))
        if "bouts" in read and not news.touches({"phase", "joust", "region"}):
            scene._take_bouts(self, news.ids("bout"))
        return scene

    @cached_property
    def today(self) -> Today:
        return Today.of(self.campaign)

    @cached_property
    def lists(self) -> Lists:
        return Lists(self.today.round)

    @cached_property
    def holdings(self) -> dict[int, Holdings]:
        return holdings(self.campaign)

    def standings(self, most: int | None = None) -> Standings:
        return Standings.of(self.roll, self.holdings, most)

    @cached_property
    def bouts(self) -> list[Bout]:
        """This round's."""
        bouts = self.lists.bouts = Bout.objects.filter(round=self.today.round).whole()
        self.roll.only(pk for bout in bouts for pk in bout.player_ids)  # in one query
        return bouts

    @cached_property
    def cards(self) -> dict[int, Card]:
        return {bout.pk: self._card(bout) for bout in self.bouts}

    @cached_property
    def field(self) -> Field:
        return Field(self.roll, self.today)

    @cached_property
    def duels(self) -> list[Appointment]:
        return appointments(self.roll, self.today)

    def bouts_among(self, wanted: Collection[int]) -> list[tuple[Bout, Card]]:
        """Of any round. This round's are not read again, if they have been read."""
        known = [bout for bout in vars(self).get("bouts", ()) if bout.pk in wanted]
        found = [(bout, self.cards[bout.pk]) for bout in known]
        if missing := set(wanted) - {bout.pk for bout in known}:
            rest = Bout.objects.filter(round__campaign=self.campaign, pk__in=missing).whole()
            found += [(bout, Card.of(bout, self.roll, bout.joust)) for bout in rest]
        return found

    def _card(self, bout: Bout) -> Card:
        joust = next((joust for joust in self.lists.jousts if joust.pk == bout.joust_id), None)
        return Card.of(bout, self.roll, joust)

    def _take_bouts(self, earlier: "Scene", changed: set[int]) -> None:
        fresh = Bout.objects.filter(round=self.today.round, pk__in=changed).whole()
        kept = [bout for bout in earlier.bouts if bout.pk not in changed]
        self.bouts = self.lists.bouts = sorted([*kept, *fresh], key=lambda bout: bout.pk)
        known = {
            pk: card for pk, card in vars(earlier).get("cards", {}).items() if pk not in changed
        }
        self.cards = {bout.pk: known.get(bout.pk) or self._card(bout) for bout in self.bouts}
