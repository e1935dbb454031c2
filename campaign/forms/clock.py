import re
from datetime import timedelta

from django import forms

from campaign.forms.base import Form

MAX_MINUTES = 600
# A phone's number pad has a point or a comma, and no colon.
TIME_LEFT = re.compile(r"([0-9]{1,3})(?:[:.,]([0-5][0-9]))?")


class ExtensionForm(Form):
    minutes = forms.IntegerField(min_value=1, max_value=MAX_MINUTES)


class TimeLeftForm(Form):
    left = forms.CharField(max_length=10)

    def clean_left(self) -> timedelta:
        typed = TIME_LEFT.fullmatch(self.cleaned_data["left"])
        left = timedelta(minutes=int(typed[1]), seconds=int(typed[2] or 0)) if typed else None
        if left is None or left > timedelta(minutes=MAX_MINUTES):
            raise forms.ValidationError(
                f"Give minutes, as 5, or minutes and seconds, as 4:30, up to {MAX_MINUTES}."
            )
        return left


class AdvanceForm(Form):
    leaving = forms.IntegerField(required=False)


class EndingForm(Form):
    keeps_winners = forms.BooleanField(required=False)
