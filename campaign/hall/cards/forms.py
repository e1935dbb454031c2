from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from campaign.forms.base import CampaignForm, Form, one
from campaign.models import House, Player
from campaign.services.cast import Seat


class CardsForm(CampaignForm):
    house = one(House, required=False, empty_label="Every House")
    player = one(Player, required=False, empty_label="Every player")
    code_only = forms.BooleanField(
        label="Code only, with no QR or address",
        required=False,
        widget=forms.CheckboxInput({"data-submit": True}),
    )

    def seats(self) -> list[Seat]:
        if not self.is_valid():
            return []
        house, player = self.cleaned_data["house"], self.cleaned_data["player"]
        if player:
            return [self.cast.seats[player.pk]]
        return self.cast.members(house.pk) if house else self.cast.playing


class AddressForm(Form):
    address = forms.ChoiceField(
        label="This laptop is on several networks. Which is the hall's?",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Pick an address.",
            "invalid_choice": "This laptop no longer has that address. Reload, and pick again.",
        },
    )

    def __init__(
        self, urls: Mapping[str, str], data: QueryDict | None = None, *, current: str = ""
    ) -> None:
        chosen = next((address for address, url in urls.items() if url == current), None)
        super().__init__(data, initial={"address": chosen})
        field = self.fields["address"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(urls.items())


class PrintedForm(Form):
    """What was on the page, which may no longer be the laptop's address."""

    address = forms.CharField(max_length=200, required=False)
    everyone = forms.BooleanField(required=False)
