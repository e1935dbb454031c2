from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import MAX_ROUNDS, Amount, Form, choice, one
from campaign.models import Campaign, Region
from campaign.models.fields import choices
from campaign.rules.tokens import Tokens
from jousts.forms.riders import RidersForm
from jousts.models import Challenge
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.bracket import match_terms
from jousts.rules.sides import Pair, Side, pair
from jousts.services.riders import of_rows
from jousts.services.slips import Slip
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


class OfferForm(Form):
    renown = Amount()
    infamy = Amount()


class DemurralForm(Form):
    side = choice(SIDES)
    infamy = Amount()


class WinnerForm(Form):
    winner = choice(SIDES | {"neither": None})


class PassForm(WinnerForm):
    number = forms.IntegerField(min_value=1)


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
    number = forms.IntegerField(min_value=1)
    showing_0 = forms.IntegerField(error_messages={"required": "Say how many are showing."})
    showing_1 = forms.IntegerField(error_messages={"required": "Say how many are showing."})


class DiceForm(Form):
    dice_0 = forms.IntegerField()
    dice_1 = forms.IntegerField()


class PledgesForm(RidersForm):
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
            region = one(Region, required=False, empty_label="None", label="Region staked")
            self.confine(region)
            self.fields |= {
                f"renown_{side}": Amount(label="Renown staked"),
                f"infamy_{side}": Amount(label="Infamy staked"),
                f"region_{side}": region,
                f"backing_{side}": _backing(),
            }

    def sides(self) -> list[dict[str, Any]]:
        names = ("renown", "infamy", "region", "backing")
        return [
            {"role": role, "rider": self[role]} | {name: self[f"{name}_{side}"] for name in names}
            for side, role in zip(Side, ("challenger", "challenged"), strict=True)
        ]

    def name_the_holders(self) -> None:
        lands = (land for land in self.cast.lands.values() if not land.region.retired)
        regions = [
            (
                land.region.pk,
                f"{land.region} ({self.cast.seat(land.holder_id) or 'nobody'})",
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


class TermsForm(PledgesForm):
    dice = Amount(
        label="Dice in each cup", initial=4, help_text="A tilt has no cups, and ignores this."
    )


class SlipForm(PledgesForm):
    RESULTS = {
        "0": "The challenger won",
        "1": "The challenged won",
        "drawn": "Drawn",
        "abandoned": "Abandoned",
        "demurred_0": "The challenger demurred",
        "demurred_1": "The challenged demurred",
    }

    ending = forms.ChoiceField(label="Result", widget=forms.RadioSelect, choices=RESULTS)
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
        # A figure that was already filled in goes with the demurral that it was for.
        is_typed = said.get("shame") and "shame" in self.changed_data
        if is_typed and not said.get("ending", "demurred").startswith("demurred"):
            self.add_error("shame", "Nobody demurred. Leave this blank, or change the result.")
        return said

    def slip(self) -> Slip:
        said = self.cleaned_data
        riders = said["challenger"], said["challenged"]
        state, side = ENDINGS[said["ending"]]
        return Slip(riders, self.pledges(), state, side, said["words"], said["shame"])


class LateForm(SlipForm):
    round = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS)

    def fill_in_from(self, waiting: Challenge) -> None:
        """A pair that a knock-out seated. The draw says who they are, and when they rode."""
        assert waiting.match is not None
        stake = waiting.match.knockout.stake
        riders = pair(lambda side: waiting.rider_ids[side] or waiting.rider_subjects[side])
        self.initial = {
            "round": waiting.joust.announcement.round.number,
            "challenger": riders[Side.CHALLENGER],
            "challenged": riders[Side.CHALLENGED],
            "words": match_terms(waiting.match.number),
            **{f"renown_{side}": stake for side in Side},
        }
        for name in ("round", "challenger", "challenged"):
            self.fields[name].disabled = True
        self.name_riders(of_rows(waiting.riders.all(), self.cast))
