"""A quick tilt is stored nowhere but in its address: the sheets, the rulings and every entry."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form
from campaign.rules.refusal import Refusal
from jousts.forms.sheets import Figure, SheetForm
from jousts.models.rulings import DAMAGE_RANKS
from jousts.rules.sides import Side, pair
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.rulings import MAX_PASSES, DamageRank, Rulings
from jousts.rules.tilt.sheet import Limit
from jousts.rules.tilt.steps import Due, TiltStep
from jousts.rules.tilt.tilt import Tilt

PREFIXES = ("a", "b")
# Between the dots of `entries`: a manoeuvre, faces, "s" and a sum, or "no" to breath.
ROLL = re.compile(r"(?P<faces>[1-6]+)|s(?P<sum>[0-9]{1,2})|no")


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


def query(tilt: Tilt, entries: Iterable[TiltStep] = ()) -> str:
    """This tilt's beginning, as the form would send it, and then these entries."""
    sheets = {
        f"{prefix}-{field}": value
        for prefix, sheet in zip(PREFIXES, tilt.sheets, strict=True)
        for field, value in asdict(sheet).items()
        if value
    }
    ridden = {"entries": words} if (words := ".".join(map(_word, entries))) else {}
    return urlencode(sheets | asdict(tilt.rulings) | {"first": tilt.current.first} | ridden)


def resumed(tilt: Tilt, entries: str) -> Tilt:
    """Each word answers what is due at that point, so none need say whose it is."""
    try:
        for word in filter(None, entries.split(".")):
            tilt = tilt.enter(_entry(word, tilt.due[0]))
    except (IndexError, Refusal, ValueError) as error:
        raise Refusal("The dice in this address do not fit its riders.") from error
    return tilt


def _word(entry: TiltStep) -> str:
    row = entry.row
    return row["manoeuvre"] or row["faces"] or (f"s{row['kept_sum']}" if entry.roll else "no")


def _entry(word: str, due: Due) -> TiltStep:
    if not due.test or not (roll := ROLL.fullmatch(word)):
        return TiltStep(due.side, due.step, Manoeuvre(word))
    kept_sum = int(roll["sum"]) if roll["sum"] else None
    return TiltStep.from_row(due.side, due.step, faces=roll["faces"] or "", kept_sum=kept_sum)
