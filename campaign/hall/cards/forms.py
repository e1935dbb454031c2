from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form
from campaign.models.campaign import WIFI_NAME_BYTES, WIFI_PASSWORD_LENGTH

SHORTEST_WIFI_PASSWORD = 8
# A phone would capitalise or correct what is typed, and a browser would offer it elsewhere.
AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class WifiForm(Form):
    wifi_name = forms.CharField(
        label="Network name", required=False, widget=forms.TextInput(AS_TYPED)
    )
    wifi_password = forms.CharField(
        label="Its password, if it has one",
        required=False,
        min_length=SHORTEST_WIFI_PASSWORD,
        max_length=WIFI_PASSWORD_LENGTH,
        widget=forms.TextInput(AS_TYPED),
        error_messages={"min_length": "A Wi-Fi password has at least %(limit_value)d characters."},
    )

    def clean_wifi_name(self) -> str:
        name: str = self.cleaned_data["wifi_name"]
        if len(name.encode()) > WIFI_NAME_BYTES:
            raise forms.ValidationError(
                f"A network’s name has at most {WIFI_NAME_BYTES} letters, or fewer with accents."
            )
        return name

    def clean(self) -> dict[str, Any]:
        said = self.cleaned_data
        if said.get("wifi_password") and said.get("wifi_name") == "":
            self.add_error("wifi_name", "Name the network, or empty the password too.")
        return said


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
