from django import forms

from campaign.forms.base import CampaignForm, one
from campaign.models import Player


class HistoryFilter(CampaignForm):
    round = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=1000,
        widget=forms.NumberInput({"placeholder": "All"}),
    )
    player = one(Player, required=False, empty_label="Everyone")
