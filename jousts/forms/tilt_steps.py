"""What is entered for a step of a tilt."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form, choice
from jousts.forms.bouts import SIDES
from jousts.rules.sides import Side
from jousts.rules.tilt.dice import Pool
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.steps import Due, Slot, StepKind, TiltStep
from jousts.rules.tilt.test import Test
from jousts.rules.tilt.tilt import Tilt
from jousts.rules.tilt.typed import MAX_LENGTH, modifier_in, read_roll
from jousts.services import dice

MANOEUVRES = [
    (each.value, f"{each.label} ({each.effect})" if each.effect else each.label)
    for each in Manoeuvre
]
# Ten ranks and ten specialty dice (T1).
MOST_DICE = 20
UNCHOSEN = dict.fromkeys(("required", "invalid_choice"), "Choose a manoeuvre, or none.")


class ManoeuvresForm(Form):
    """Asks each rider who has yet to choose, and offers what they chose last time."""

    def __init__(self, tilt: Tilt, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.due = tilt.due
        for due in self.due:
            last = tilt.passes[-2].runs[due.side].manoeuvre if len(tilt.passes) > 1 else None
            self.fields[self._field(due.side)] = forms.TypedChoiceField(
                label=str(due),
                choices=MANOEUVRES,
                coerce=Manoeuvre,
                initial=last or Manoeuvre.NONE,
                widget=forms.RadioSelect,
                error_messages=UNCHOSEN,
            )

    def offer(self, entry: TiltStep) -> None:
        self.initial[self._field(entry.side)] = entry.manoeuvre

    def entries(self) -> list[TiltStep]:
        chosen = self.cleaned_data
        return [TiltStep(due.side, due.step, chosen[self._field(due.side)]) for due in self.due]

    def _field(self, side: Side) -> str:
        return f"manoeuvre_{side}"


class FirstForm(Form):
    side = choice(SIDES)


class SealForm(Form):
    number = forms.IntegerField(min_value=1)
    manoeuvre = choice({each.value: each for each in Manoeuvre}, error_messages=UNCHOSEN)


class ControlSealForm(SealForm):
    side = choice(SIDES)


class RollFields(Form):
    """A roll that is typed, left to the server, or for breath declined, by the button pressed."""

    roll = forms.CharField(
        label="Faces, or the sum of the kept dice",
        required=False,
        max_length=MAX_LENGTH,
        # On a phone, the decimal pad has a mark to part faces with.
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "autofocus": True}),
    )
    by = forms.CharField(required=False)


class PostedRollForm(RollFields):
    # How many steps of the tilt its sender had seen.
    step = forms.IntegerField(min_value=0)


class ReadingForm(Form):
    """A roll that is still being typed, with the test that it is for."""

    roll = forms.CharField(required=False)
    kind = choice({kind.value: kind for kind in StepKind})
    rolled = forms.IntegerField(min_value=1, max_value=MOST_DICE)
    kept = forms.IntegerField(min_value=1, max_value=MOST_DICE)
    target = forms.IntegerField(min_value=-1000, max_value=1000)
    modifier = forms.IntegerField(min_value=-1000, max_value=1000)

    def reading(self) -> str:
        """Such as "18 + 2 = 20, a strike of 1 degree", or else a Refusal."""
        said = self.cleaned_data
        test = Test(Pool(said["rolled"], said["kept"]), said["target"], said["modifier"])
        result = test.taken(read_roll(said["roll"], test))
        reading = f"{result.arithmetic}, {said['kind'].verdict_on(result)}"
        added = modifier_in(said["roll"])
        if added and added != test.modifier:
            return f"{reading}. The roller's {added:+} is not this roll's, so it is left out"
        return reading


class RollForm(RollFields):
    """Those fields, for the roll that is due."""

    def __init__(self, due: Due, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.due = due

    def offer(self, entry: TiltStep) -> None:
        self.initial["roll"] = str(entry.roll or "")

    def entries(self) -> list[TiltStep]:
        due, by = self.due, self.cleaned_data["by"]
        assert due.test
        if by == "server":
            return [dice.roll_for(due)]
        if by == "declining" and due.step is StepKind.BREATH:
            return [TiltStep(due.side, due.step)]
        return [TiltStep(due.side, due.step, roll=read_roll(self.cleaned_data["roll"], due.test))]


def step_form(
    tilt: Tilt, data: QueryDict | None = None, was: Mapping[Slot, TiltStep] | None = None
) -> ManoeuvresForm | RollForm:
    """The form for what is due, in a tilt that is not over. It offers what `was` entered there."""
    form = RollForm(tilt.due[0], data) if tilt.due[0].test else ManoeuvresForm(tilt, data)
    for due in tilt.due:
        if entry := (was or {}).get(Slot(tilt.current.number, due.side, due.step)):
            form.offer(entry)
    return form
