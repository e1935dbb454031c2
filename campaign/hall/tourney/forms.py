from typing import Any

from django import forms

from campaign.hall.roster.forms import AnswersForm, RosterForm
from campaign.models.fields import NAME_LENGTH

EXAMPLE = """Name, Fighting, Spears, Animal Handling, Ride, Endurance, Strength, Armour, NPC
Ser Aldous, 5, 2, 3, 1, 4, 1, 9
The Grey Knight, 4, 1, 4, 2, 3, 0, 10, yes"""


class EntryListForm(RosterForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].help_text = "CSV, TSV, xlsx, xls or ods, with up to 64 riders."
        self.fields["pasted"].label = "Or paste the riders"
        self.fields["pasted"].help_text = (
            "With their headings. Name, Fighting, Animal Handling and Endurance are needed. "
            "An NPC has no link, and a tilt between two is ridden in one tap."
        )
        self.fields["pasted"].widget.attrs |= {"placeholder": EXAMPLE, "rows": 9}


class TourneyForm(EntryListForm):
    name = forms.CharField(label="Name of the tourney", max_length=NAME_LENGTH)

    field_order = ["name"]


class NamedAnswersForm(AnswersForm):
    """The preview of a new tourney also carries its name."""

    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    digest = forms.CharField(required=False)
