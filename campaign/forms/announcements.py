from collections.abc import Iterable
from typing import Any

from django import forms

from campaign.forms.base import CampaignForm
from campaign.models import Alliance, Campaign, House, Player
from campaign.rules import subjects
from campaign.rules.announcements import MAX_ANNOUNCEMENT_LENGTH, Audience
from campaign.services.announcements import Addressee
from campaign.services.cast import Seat


class AnnouncementForm(CampaignForm):
    words = forms.CharField(
        max_length=MAX_ANNOUNCEMENT_LENGTH, error_messages={"required": "Type what is to be said."}
    )
    to = forms.ChoiceField()
    at_dawn = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, *args: Any, **options: Any) -> None:
        super().__init__(campaign, *args, **options)
        cast = self.cast
        groups: dict[str, Iterable[House | Alliance | Seat]] = {
            "A House": cast.houses.values(),
            "An alliance": cast.alliances.values(),
            "A player": cast.playing,
        }
        offered: list[Any] = [(Audience.HALL, "The hall"), (Audience.CONTROL, "Control alone")]
        for label, members in groups.items():
            if present := [(one.subject, str(one)) for one in members if not one.retired]:
                offered.append((label, present))
        self.offer("to", offered)

    def clean_to(self) -> Addressee:
        to = self.cleaned_data["to"]
        if to in (Audience.HALL, Audience.CONTROL):
            return Audience(to)
        pk = subjects.id_of(to)
        if Player.is_subject(to):
            return self.campaign.players.get(pk=pk)
        is_house = subjects.noun_of(to) == Audience.HOUSE
        return self.cast.houses[pk] if is_house else self.cast.alliances[pk]
