from django import forms

from campaign.forms.base import Amount, CampaignForm, Form, choice, one
from campaign.models import Player
from jousts.forms.bouts import SIDES, OfferForm
from jousts.rules.backing import FROM_OWN_PURSE, Backing


def _own_backing() -> forms.TypedChoiceField:
    offered = {backing.value: backing for backing in FROM_OWN_PURSE}
    return choice(offered, required=False, empty_value=Backing.SELF)


class OwnChallengeForm(CampaignForm):
    challenged = one(Player, error_messages={"required": "Pick whom to challenge."})
    renown = Amount()
    backing = _own_backing()


class AnswerForm(OfferForm):
    backing = _own_backing()


class SideForm(Form):
    side = choice(SIDES)


class ProspectsForm(AnswerForm):
    """An offer still being typed. The challenged also say what they were `asked` for."""

    side = choice(SIDES)
    asked = Amount()


class MoveForm(Form):
    ahead_of = forms.IntegerField(min_value=1)


class ShameForm(Form):
    infamy = Amount()
