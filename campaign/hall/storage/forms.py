from pathlib import Path

from django import forms

MAX_PATH_LENGTH = 1000


class SecondFolderForm(forms.Form):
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


class StartAgainForm(forms.Form):
    confirmed = forms.BooleanField(
        label="That was a rehearsal. Clear its play.",
        error_messages={"required": "Tick the box to start again."},
    )
