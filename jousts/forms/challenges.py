from django import forms

from campaign.forms.base import Amount, CampaignForm, Form, choice, one
from campaign.models import Player
from jousts.forms.bouts import SIDES, OfferForm


class OwnChallengeForm(CampaignForm):
    challenged = one(Player, error_messages={"required": "Pick whom to challenge."})
    renown = Amount()


class ProspectsForm(OfferForm):
    """An offer still being typed. The challenged also say what they were `asked` for."""

    side = choice(SIDES)
    asked = Amount()


class MoveForm(Form):
    ahead_of = forms.IntegerField(min_value=1)


class ShameForm(Form):
    infamy = Amount()
