from typing import Any

from django import forms

from campaign.forms.base import Form
from campaign.hall.roster import reading


class RosterForm(Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="CSV, TSV or xlsx, up to 5 MB and 5,000 rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        error_messages={"empty": "That file is empty."},
    )
    pasted = forms.CharField(
        label="Or paste from a spreadsheet",
        required=False,
        # Leading tabs are empty cells, and leading lines count in the row numbers.
        strip=False,
        help_text="Copy the headings too.",
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        given = bool(cleaned.get("file")) + bool(cleaned.get("pasted", "").strip())
        if given == 2:
            raise forms.ValidationError("Give a file or pasted rows, not both.")
        if not given and not self.errors:
            raise forms.ValidationError("Choose a file, or paste some rows.")
        return cleaned

    def roster(self) -> reading.Roster:
        file = self.cleaned_data["file"]
        return reading.read_file(file) if file else reading.read_text(self.cleaned_data["pasted"])


class PreviewedForm(Form):
    """The preview carries the roster as read, so the server keeps nothing between the steps."""

    roster = forms.CharField(error_messages={"required": "Preview the roster first."})
    digest = forms.CharField(error_messages={"required": "Preview the roster first."})
