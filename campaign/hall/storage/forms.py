from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form, choice
from campaign.models import Campaign
from campaign.models.fields import NAME_LENGTH
from campaign.rules.names import same_name

MAX_PATH_LENGTH = 1000


class SecondFolderForm(Form):
    folder = forms.CharField(
        label="Folder on the laptop that runs Tiltyard",
        max_length=MAX_PATH_LENGTH,
        help_text=r"Such as E:\ on Windows, /Volumes/STICK on a Mac, or /media/ada/STICK on Linux.",
        error_messages={"required": "Say which folder."},
        widget=forms.TextInput(attrs={"autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_folder(self) -> Path:
        # "Copy as path" on Windows, and dragging into a terminal, add quotes.
        path = Path(self.cleaned_data["folder"].strip("\"'"))
        if not path.is_absolute():
            raise forms.ValidationError("Give the folder’s whole path, as in the examples.")
        return path


class BackupChoiceForm(Form):
    """One of the backups that are listed, or else a file."""

    file = forms.FileField(label="A backup file", required=False)

    def __init__(self, offered: Mapping[str, Path], *posted: Any) -> None:
        super().__init__(*posted)
        self.fields["listed"] = forms.TypedChoiceField(
            choices=[(key, key) for key in offered],
            coerce=offered.__getitem__,
            required=False,
            error_messages={"invalid_choice": "That backup is no longer there. Choose another."},
        )

    def clean(self) -> dict[str, Any]:
        said = self.cleaned_data
        if not (self.errors or said["file"] or said["listed"]):
            self.add_error("file", "Choose a file first.")
        return said


class RestoreForm(Form):
    only = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class StartAgainForm(Form):
    confirmed = forms.BooleanField(
        label="That was a rehearsal. Clear its play.",
        error_messages={"required": "Tick the box to start again."},
    )


class ArchiveForm(Form):
    archived = choice({"yes": True, "no": False})


class DeletionForm(Form):
    name = forms.CharField(label="To delete it, type its name", max_length=NAME_LENGTH)
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 1)

    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.fields["name"].error_messages["required"] = f"Type “{campaign}” to delete it."

    def clean_name(self) -> str:
        if not same_name(self.cleaned_data["name"], self.campaign.name):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return self.campaign.name
