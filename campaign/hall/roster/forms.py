from typing import Any

from django import forms
from django.core import signing

from campaign.forms.base import Form
from campaign.hall.roster import files
from campaign.hall.roster.sheet import Grid, SheetRow

PREVIEW_FIRST = "Preview the roster first."
SALT = "roster"


class RosterForm(Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="CSV, TSV, xlsx, xls or ods, up to 5 MB and 5,000 rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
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

    def grid(self) -> Grid:
        file = self.cleaned_data["file"]
        return files.read_file(file) if file else files.read_text(self.cleaned_data["pasted"])


class AnswersForm(Form):
    """The preview carries the sheet and the answers, so the server keeps nothing between steps."""

    roster = forms.CharField(error_messages={"required": PREVIEW_FIRST})
    answer = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    @staticmethod
    def carrying(grid: Grid) -> str:
        """Signed, so that what comes back is known to be within the limits."""
        rows = [] if grid.data else [(row.number, row.cells) for row in grid.rows]
        carried = [rows, grid.source, grid.separator, grid.data.hex(), grid.encoding]
        return signing.dumps(carried, salt=SALT, compress=True)

    def clean_roster(self) -> Grid:
        try:
            carried = signing.loads(self.cleaned_data["roster"], salt=SALT)
            rows, source, separator, data, encoding = carried
        except (signing.BadSignature, ValueError):
            raise forms.ValidationError(PREVIEW_FIRST) from None
        if data:
            return files.read_as(bytes.fromhex(data), encoding)
        return Grid([SheetRow(*row) for row in rows], source, separator)


class PreviewedForm(AnswersForm):
    digest = forms.CharField(error_messages={"required": PREVIEW_FIRST})
