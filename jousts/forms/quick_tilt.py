"""The sheets and rulings that a quick tilt begins with."""

from dataclasses import asdict

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form
from jousts.forms.sheets import Figure, SheetForm
from jousts.models.rulings import DAMAGE_RANKS
from jousts.rules.sides import Side, pair
from jousts.rules.tilt.rulings import MAX_PASSES, DamageRank, Rulings
from jousts.rules.tilt.sheet import Limit
from jousts.rules.tilt.tilt import Tilt

PREFIXES = ("a", "b")


class QuickTiltForm(Form):
    passes = Figure(Limit("Passes", 1, MAX_PASSES), required=True)
    damage_rank = forms.ChoiceField(label="Base damage is Strength plus", choices=DAMAGE_RANKS)
    first = forms.TypedChoiceField(
        label="Goes first", choices={0: "The first rider", 1: "The second rider"}, coerce=int
    )

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=asdict(Rulings()))
        self.riders = pair(lambda side: rider_form(side, data))

    def clean(self) -> None:
        for rider in self.riders:
            self.errors.update({rider.add_prefix(name): why for name, why in rider.errors.items()})

    def tilt(self) -> Tilt:
        chosen = self.cleaned_data
        rulings = Rulings(chosen["passes"], DamageRank(chosen["damage_rank"]))
        sheets = pair(lambda side: self.riders[side].sheet)
        return Tilt.begin(sheets, rulings, Side(chosen["first"]))


def rider_form(side: Side, data: QueryDict | None) -> SheetForm:
    return SheetForm(data, prefix=PREFIXES[side], unnamed=f"Rider {side + 1}")
