"""What a reader asks of the Chronicle. A choice that makes no sense is said so, and left out."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import CampaignForm
from campaign.hall.chronicle.chart import Chart
from campaign.hall.chronicle.lines import LineReader
from campaign.hall.chronicle.parties import Party
from campaign.hall.chronicle.query import HistoryQuery
from campaign.hall.chronicle.standings_history import StandingsHistory
from campaign.hall.kinds import Category
from campaign.models import Campaign
from campaign.services.cast import Seat
from campaign.services.today import Today

NOT_HERE = "That is not in this campaign. Choose again."


def _pick(invalid: str = NOT_HERE, coerce: Any = int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        coerce=coerce, empty_value=None, required=False, error_messages={"invalid_choice": invalid}
    )


class HistoryFilter(CampaignForm):
    round = _pick("That round has not been played. Choose another.")
    house = _pick()
    player = _pick()
    kind = _pick("The Chronicle has no such kind of line. Choose another.", Category)
    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)

    def __init__(self, campaign: Campaign, data: QueryDict, reader_id: int | None) -> None:
        super().__init__(campaign, data)
        self.reader_id, self.today = reader_id, Today.of(campaign)
        played = [(n, f"Round {n}") for n in range(1, self.today.number + 1)]
        self.offer("round", [("", "All rounds"), (0, "Before play"), *played])
        # The retired are offered too, since their history remains.
        self.offer("house", [("", "Every House"), *self.cast.houses.items()])
        self.offer("player", [("", "Everyone"), *self.cast.seats.items()])
        # An overruled refusal can quote a secret, so players are shown none.
        kinds = [kind for kind in Category if reader_id is None or kind is not Category.OVERRULINGS]
        self.offer("kind", [("", "Everything"), *((kind.value, kind.label) for kind in kinds)])

    def asked(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def round_number(self) -> int | None:
        number: int | None = self.asked("round")
        return number

    @property
    def picks(self) -> list[tuple[forms.BoundField, object]]:
        """Each list to choose from, with what is chosen."""
        names = ["player"] if self.campaign.is_tourney else ["round", "house", "player", "kind"]
        return [(self[name], self.asked(name)) for name in names]

    @property
    def open_purse(self) -> Seat | None:
        """The player asked for, if this reader may look into their purse."""
        seat = self.cast.seats.get(self.asked("player"))
        may_look = seat and self.reader_id in (None, seat.pk) and not self.campaign.is_tourney
        return seat if may_look else None

    @property
    def page(self) -> int:
        asked = self.data.get("page", "")
        return int(asked) if asked.isdecimal() and len(asked) < 10 else 1

    @property
    def narrowed_to(self) -> list[object]:
        """What was asked for besides a round, in words."""
        kind, words = self.asked("kind"), self.asked("q")
        house, seat = self.cast.houses.get(self.asked("house")), self.asked("player")
        asked = [house, self.cast.seats.get(seat), kind and kind.label, words and f"“{words}”"]
        return [one for one in asked if one]

    def reader(self) -> LineReader:
        purse_id = self.open_purse.purse_id if self.open_purse else None
        return LineReader(self.cast, self.today, self.reader_id is None, purse_id)

    def query(self) -> HistoryQuery:
        parties = []
        if house := self.asked("house"):
            parties.append(Party.of_house(self.cast.houses[house], self.cast))
        if player := self.asked("player"):
            parties.append(Party.of_player(self.cast.seats[player]))
        return HistoryQuery(
            self.campaign,
            self.today.number,
            self.reader_id,
            self.round_number,
            parties,
            self.asked("kind"),
            self.asked("q") or "",
        )


class ChartChoice(CampaignForm):
    """Unless others are chosen, the leading Houses, and the reader or else the leading player."""

    houses = forms.TypedMultipleChoiceField(
        coerce=int, required=False, error_messages={"invalid_choice": NOT_HERE}
    )
    player = _pick()

    def __init__(self, campaign: Campaign, data: QueryDict, reader_id: int | None) -> None:
        super().__init__(campaign, data)
        self.history = StandingsHistory(self.cast)
        self.offer("houses", list(self.cast.houses.items()))
        self.offer("player", list(self.cast.seats.items()))
        self.is_valid()
        self.house_ids: list[int] = self.cleaned_data.get("houses", [])
        self.player_id = self.cleaned_data.get("player") or reader_id or self.history.leader_id

    def house_chart(self) -> Chart | None:
        houses = self.history.of_houses()
        return Chart.of(houses, picked=self.house_ids) if houses else None

    def player_chart(self) -> Chart | None:
        seat = self.cast.seat(self.player_id)
        return Chart.of([self.history.of_player(seat)]) if seat else None
