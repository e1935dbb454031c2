from typing import Any

from django import forms

from campaign.forms.base import Amount, CampaignForm, LateEntryForm, one, reason, several
from campaign.models import Alliance, House, Player
from campaign.rules.gifts import MAX_WORDS_LENGTH
from campaign.services.cast import Seat


class AwardForm(LateEntryForm):
    players = several(Player)
    houses = several(House)
    alliances = several(Alliance)
    renown = Amount()
    infamy = Amount()
    reason = reason()
    deed = forms.ChoiceField(choices=[(deed, deed) for deed in ("award", "remove", "count")])

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A grey 0 would say that a count left blank is nothing.
        for token in ("renown", "infamy"):
            del self.fields[token].widget.attrs["placeholder"]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        kinds = ("players", "houses", "alliances")
        cleaned["owners"] = [owner for kind in kinds for owner in cleaned.get(kind, ())]
        if cleaned.get("deed") == "count" and len(cleaned["owners"]) != 1:
            raise forms.ValidationError("Tick exactly one purse to set it to a counted figure.")
        return cleaned

    def counted(self, token: str) -> int | None:
        """None where it is blank. To an award that is 0, but a count of 0 must be typed."""
        return self.cleaned_data.get(token) if self.data.get(token, "").strip() else None


class GiftFields(CampaignForm):
    receiver = one(Player, label="To")
    renown = Amount()
    infamy = Amount()
    words = forms.CharField(label="A few words", max_length=MAX_WORDS_LENGTH, required=False)


class GiftForm(GiftFields):
    # A phone's own player, who is not offered.
    giver_id: int | None = None

    def seats_offered(self) -> list[Seat]:
        return [seat for seat in super().seats_offered() if seat.pk != self.giver_id]


class ControlGiftForm(GiftFields, LateEntryForm):
    giver = one(Player, label="From")

    field_order = ["giver", "receiver", "renown", "infamy", "words"]
