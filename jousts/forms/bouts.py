from typing import Any

from django import forms

from campaign.forms.base import Amount, CampaignForm, choice, one, reason, tokens
from campaign.models import Player
from campaign.rules.tokens import Tokens
from jousts.models import Bout
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services.corrections import Slip

SIDES = {str(side.value): side for side in Side}
ENDINGS: dict[str, tuple[State, Side | None]] = {
    "0": (State.WON, Side.CHALLENGER),
    "1": (State.WON, Side.CHALLENGED),
    "drawn": (State.DRAWN, None),
    "abandoned": (State.ABANDONED, None),
}


class RidersForm(CampaignForm):
    challenger = one(Player, error_messages={"required": "Pick the challenger."})
    challenged = one(Player, error_messages={"required": "Pick who is challenged."})


class ChallengeForm(RidersForm):
    renown = Amount()


class OfferForm(forms.Form):
    renown = Amount()
    infamy = Amount()


class DemurralForm(forms.Form):
    side = choice(SIDES)
    infamy = Amount()


class WinnerForm(forms.Form):
    winner = choice(SIDES | {"neither": None})


class ClaimForm(forms.Form):
    number = forms.IntegerField(min_value=1)
    count = forms.IntegerField(error_messages={"required": "Say how many dice, then the face."})
    face = forms.IntegerField(error_messages={"required": "Pick a face."})


class ControlClaimForm(ClaimForm):
    side = choice(SIDES)


class ShowingForm(forms.Form):
    showing_0 = forms.IntegerField(error_messages={"required": "Say how many are showing."})
    showing_1 = forms.IntegerField(error_messages={"required": "Say how many are showing."})


class DiceForm(forms.Form):
    dice_0 = forms.IntegerField()
    dice_1 = forms.IntegerField()


class SlipForm(CampaignForm):
    challenge = Amount(label="Challenger's stake: renown")
    renown = Amount(label="Challenged's stake: renown")
    infamy = Amount(label="Challenged's stake: infamy")
    ending = forms.ChoiceField(
        label="Result",
        widget=forms.RadioSelect,
        choices={
            "0": "The challenger won",
            "1": "The challenged won",
            "drawn": "Drawn",
            "abandoned": "Abandoned",
        },
    )

    @staticmethod
    def slip(cleaned: dict[str, Any]) -> Slip:
        return Slip((Tokens(cleaned["challenge"]), tokens(cleaned)), *ENDINGS[cleaned["ending"]])

    @staticmethod
    def as_recorded(bout: Bout) -> dict[str, Any]:
        stakes = [stake.tokens for stake in bout.staked or ()] or [bout.wager.challenge, Tokens()]
        ending = next((k for k, v in ENDINGS.items() if v == (bout.state, bout.victor)), None)
        return {"challenge": stakes[0].renown, **vars(stakes[1]), "ending": ending}


class LateForm(SlipForm, RidersForm):
    round = forms.IntegerField(min_value=1, max_value=1000)

    field_order = ["round"]


class CorrectionForm(SlipForm):
    reason = reason()


class VoidForm(forms.Form):
    reason = reason()
