from collections.abc import Collection
from functools import cached_property

from campaign.hall.live.changes import Changes
from campaign.models import Campaign
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.standings import Holdings, Standings, holdings
from campaign.services.today import Today
from jousts.display.bouts import BoutDisplay
from jousts.models import Bout
from jousts.services.duels import Appointment, appointments
from jousts.services.round_jousts import RoundJousts

# The kinds of news that can change each part of a scene.
JOUSTS = {"phase", "joust", "reply"}
BOUTS = {"phase", "bout", "pass", "correction", "duel"}
FIELD = {*JOUSTS, "battle", "banner", "loan", "region"}
DUELS = {"phase", "duel"}


class CampaignState:
    """A campaign at one moment. Panels drawn together share it, so nothing is read twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.cast = Cast(campaign)

    def after(self, campaign: Campaign, news: Changes) -> "CampaignState":
        """The next scene. It takes over whatever this one read and the news has left true."""
        state = CampaignState(campaign)
        if news.is_sweeping:
            return state
        state.cast, read = self.cast, vars(self)
        if news.touches({"region"}):
            vars(state.cast).pop("lands", None)
        for part, kinds in {"today": {"phase"}, "field": FIELD, "duels": DUELS}.items():
            if part in read and not news.touches(kinds):
                setattr(state, part, read[part])
        if "lists" in read and not news.touches(JOUSTS):
            state.round_jousts = self.round_jousts.with_bouts_unread()
        if "holdings" in read:
            state.holdings = self.holdings | holdings(campaign, news.ids("purse"))
        if "bouts" in read and not news.touches({"phase", "joust", "region"}):
            state._take_bouts(self, news.ids("bout"))
        return state

    @cached_property
    def today(self) -> Today:
        return Today.of(self.campaign)

    @cached_property
    def round_jousts(self) -> RoundJousts:
        return RoundJousts(self.today.round)

    @cached_property
    def holdings(self) -> dict[int, Holdings]:
        return holdings(self.campaign)

    def standings(self, most: int | None = None) -> Standings:
        return Standings.of(self.cast, self.holdings, most)

    @cached_property
    def bouts(self) -> list[Bout]:
        """This round's."""
        bouts = self.round_jousts.bouts = Bout.objects.filter(round=self.today.round).whole()
        self.cast.only(pk for bout in bouts for pk in bout.player_ids)  # in one query
        return bouts

    @cached_property
    def displays(self) -> dict[int, BoutDisplay]:
        return {bout.pk: self._display(bout) for bout in self.bouts}

    @cached_property
    def battlefield(self) -> Battlefield:
        return Battlefield(self.cast, self.today)

    @cached_property
    def duels(self) -> list[Appointment]:
        return appointments(self.cast, self.today)

    def bouts_among(self, wanted: Collection[int]) -> list[tuple[Bout, BoutDisplay]]:
        """Of any round. This round's are not read again, if they have been read."""
        known = [bout for bout in vars(self).get("bouts", ()) if bout.pk in wanted]
        found = [(bout, self.displays[bout.pk]) for bout in known]
        if missing := set(wanted) - {bout.pk for bout in known}:
            rest = Bout.objects.filter(round__campaign=self.campaign, pk__in=missing).whole()
            found += [(bout, BoutDisplay.of(bout, self.cast, bout.joust)) for bout in rest]
        return found

    def _display(self, bout: Bout) -> BoutDisplay:
        joust = next(
            (joust for joust in self.round_jousts.jousts if joust.pk == bout.joust_id), None
        )
        return BoutDisplay.of(bout, self.cast, joust)

    def _take_bouts(self, earlier: "CampaignState", changed: set[int]) -> None:
        fresh = Bout.objects.filter(round=self.today.round, pk__in=changed).whole()
        kept = [bout for bout in earlier.bouts if bout.pk not in changed]
        self.bouts = self.round_jousts.bouts = sorted([*kept, *fresh], key=lambda bout: bout.pk)
        known = {
            pk: display
            for pk, display in vars(earlier).get("cards", {}).items()
            if pk not in changed
        }
        self.displays = {bout.pk: known.get(bout.pk) or self._display(bout) for bout in self.bouts}
