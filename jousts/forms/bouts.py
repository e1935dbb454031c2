from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Amount, CampaignForm, Form, choice, one, reason
from campaign.models import Campaign, Player, Region
from campaign.models.fields import choices
from campaign.rules.tokens import Tokens
from jousts.forms.riders import RidersForm
from jousts.models import Bout
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side, pair
from jousts.services.corrections import Slip
from jousts.services.stakes import Pledge

SIDES = {str(side.value): side for side in Side}
ENDINGS: dict[str, tuple[State, Side | None]] = {
    "0": (State.WON, Side.CHALLENGER),
    "1": (State.WON, Side.CHALLENGED),
    "drawn": (State.DRAWN, None),
    "abandoned": (State.ABANDONED, None),
    "demurred_0": (State.DEMURRED, Side.CHALLENGER),
    "demurred_1": (State.DEMURRED, Side.CHALLENGED),
}


def _backing() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Rides for",
        choices=choices(Backing),
        coerce=Backing,
        required=False,
        empty_value=Backing.SELF,
    )


class ChallengeForm(RidersForm):
    renown = Amount()
    backing = _backing()


class BackingForm(Form):
    side = choice(SIDES)
    backing = _backing()


class DuelForm(Form):
    outcome = choice({word: word for word in ("caller", "called", "refused", "dropped")})
    renown = Amount()
    infamy = Amount()
    loser_pays = forms.BooleanField(required=False)
    holds_them = forms.BooleanField(required=False)


class NewDuelForm(CampaignForm):
    caller = one(Player, label="Who calls it")
    called = one(Player, label="On whom")


class OfferForm(Form):
    renown = Amount()
    infamy = Amount()


class DemurralForm(Form):
    side = choice(SIDES)
    infamy = Amount()


class WinnerForm(Form):
    winner = choice(SIDES | {"neither": None})


class PassForm(WinnerForm):
    number = forms.IntegerField(min_value=1, required=False)


class ClaimForm(Form):
    number = forms.IntegerField(min_value=1)
    count = forms.IntegerField(error_messages={"required": "Say how many dice, then the face."})
    face = forms.IntegerField(error_messages={"required": "Pick a face."})


class ControlClaimForm(ClaimForm):
    side = choice(SIDES)


class CountForm(Form):
    number = forms.IntegerField(min_value=1)
    showing = forms.IntegerField(error_messages={"required": "Say how many are showing."})


class ControlCountForm(CountForm):
    side = choice(SIDES)


class ScorerForm(Form):
    scorer = choice({"riders": True, "control": False})


class DisputeForm(Form):
    number = forms.IntegerField(min_value=1)


class ShowingForm(Form):
    number = forms.IntegerField(min_value=1, required=False)
    showing_0 = forms.IntegerField(error_messages={"required": "Say how many are showing."})
    showing_1 = forms.IntegerField(error_messages={"required": "Say how many are showing."})


class DiceForm(Form):
    dice_0 = forms.IntegerField()
    dice_1 = forms.IntegerField()


class PledgesForm(CampaignForm):
    """What each rider stakes. A field's name ends with its rider's side."""

    words = forms.CharField(
        label="Other terms, written down",
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(campaign, data, **options)
        for side in Side:
            region = one(Region, required=False, empty_label="None", label="Region")
            self.confine(region)
            self.fields |= {
                f"renown_{side}": Amount(label="Renown"),
                f"infamy_{side}": Amount(label="Infamy"),
                f"region_{side}": region,
                f"backing_{side}": _backing(),
            }

    def sides(self) -> list[dict[str, Any]]:
        names = ("renown", "infamy", "region", "backing")
        return [
            {"role": role, "rider": self[role] if role in self.fields else None}
            | {name: self[f"{name}_{side}"] for name in names}
            for side, role in zip(Side, ("challenger", "challenged"), strict=True)
        ]

    def name_the_holders(self) -> None:
        lands = (land for land in self.cast.lands.values() if not land.region.retired)
        regions = [
            (
                land.region.pk,
                f"{land.region} ({self.cast.seats.get(land.holder_id or 0, 'nobody')})",
            )
            for land in lands
        ]
        for side in Side:
            self.offer(f"region_{side}", [("", "None"), *regions])

    def pledges(self) -> Pair[Pledge]:
        said = self.cleaned_data
        return pair(
            lambda side: Pledge(
                Tokens(said[f"renown_{side}"], said[f"infamy_{side}"]),
                said[f"region_{side}"],
                said[f"backing_{side}"],
            )
        )


class TermsForm(PledgesForm, RidersForm):
    dice = Amount(
        label="Dice in each cup", initial=4, help_text="A tilt has no cups, and ignores this."
    )


class SlipForm(PledgesForm):
    ending = forms.ChoiceField(
        label="Result",
        widget=forms.RadioSelect,
        choices={
            "0": "The challenger won",
            "1": "The challenged won",
            "drawn": "Drawn",
            "abandoned": "Abandoned",
            "demurred_0": "The challenger demurred",
            "demurred_1": "The challenged demurred",
        },
    )
    shame = Amount(label="Infamy for demurring")

    def name_riders(self, riders: Sequence[object]) -> None:
        """Challenger and challenged are a letter apart."""
        named = {str(side.value): f" ({riders[side]})" for side in Side}
        endings: Any = self.fields["ending"]
        self.offer(
            "ending", [(key, words + named.get(key[-1], "")) for key, words in endings.choices]
        )

    def clean(self) -> dict[str, Any]:
        said = self.cleaned_data
        if said.get("shame") and not said.get("ending", "demurred").startswith("demurred"):
            self.add_error("shame", "Nobody demurred. Leave this blank, or change the result.")
        return said

    def slip(self) -> Slip:
        said = self.cleaned_data
        return Slip(
            self.pledges(), *ENDINGS[said["ending"]], words=said["words"], shame=said["shame"]
        )

    @staticmethod
    def as_recorded(bout: Bout) -> dict[str, Any]:
        result = bout.result
        ended = bout.state, result and result.side
        ending = next((word for word, meaning in ENDINGS.items() if meaning == ended), None)
        recorded: dict[str, Any] = {
            "ending": ending,
            "words": bout.words,
            "renown_0": bout.wager.challenge.renown,
        }
        if result and bout.state is State.DEMURRED:
            recorded["shame"] = max((paid.infamy for paid in result.payouts.all()), default=0)
        for side, backing in enumerate(bout.backing):
            recorded[f"backing_{side}"] = backing
        for stake in bout.staked or ():
            for name in ("renown", "infamy", "region"):
                recorded[f"{name}_{stake.side}"] = getattr(stake, name)
        return recorded


class LateForm(SlipForm, RidersForm):
    round = forms.IntegerField(min_value=1, max_value=1000)

    @staticmethod
    def as_recorded(bout: Bout) -> dict[str, Any]:
        challenger, challenged = (
            bout.rider_ids[side] or bout.rider_subjects[side] for side in Side
        )
        riders = {"challenger": challenger, "challenged": challenged}
        return SlipForm.as_recorded(bout) | riders | {"round": bout.round.number}


class CorrectionForm(SlipForm):
    reason = reason()
