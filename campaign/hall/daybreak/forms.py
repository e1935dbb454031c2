from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import CampaignForm, one
from campaign.models import Campaign, Player, Region
from campaign.services.today import Today
from jousts.models import Joust
from jousts.services.round_jousts import RoundJousts

ATTENDING = "+joust"


@dataclass(frozen=True)
class Destination:
    region: Region
    is_attending: bool = False

    def __str__(self) -> str:
        return f"{self.region}, attending its joust" if self.is_attending else str(self.region)

    @property
    def pk(self) -> str:
        return f"{self.region.pk}{ATTENDING if self.is_attending else ''}"


def destinations(campaign: Campaign, jousts: Iterable[Joust]) -> list[Destination]:
    """A venue is offered twice, since going there is not attending its joust (P3)."""
    venues, found = {joust.notice.venue for joust in jousts}, []
    for region in campaign.regions.filter(retired=False):
        found.append(Destination(region))
        if region in venues:
            found.append(Destination(region, is_attending=True))
    return found


class OwnPapersForm(CampaignForm):
    def __init__(self, campaign: Campaign, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(campaign, data, **options)
        jousts = RoundJousts(Today.of(campaign).round).jousts
        by_value = {destination.pk: destination for destination in destinations(campaign, jousts)}
        self.fields["destination"] = forms.TypedChoiceField(
            label="Where you are this round",
            choices=[("", "Choose…"), *((value, str(to)) for value, to in by_value.items())],
            coerce=by_value.__getitem__,
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick a region."),
        )


class PapersForm(OwnPapersForm):
    player = one(Player, error_messages={"required": "Say whose papers these are."})
