"""A dispatch keeps its form's fields as they were posted, to be read by Control's form later."""

from django import forms
from django.http import QueryDict

from campaign.forms.base import CampaignForm, Form, one
from campaign.models import Dispatch, Player
from campaign.rules.dispatches import MAX_NOTE_LENGTH


def content_of(form: forms.BaseForm) -> dict[str, list[str]]:
    assert isinstance(form.data, QueryDict)
    return {name: form.data.getlist(name) for name in form.fields if name in form.data}


def as_posted(dispatch: Dispatch) -> QueryDict:
    posted = QueryDict(mutable=True)
    for name, values in dispatch.content.items():
        posted.setlist(name, values)
    return posted


class Words(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser counts a line's end as one character, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(Form):
    words = Words(
        label="Your note",
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Write something."},
    )


class PaperNoteForm(CampaignForm, NoteForm):
    player = one(Player, error_messages={"required": "Say whose note it is."})


class OutcomeForm(Form):
    outcome = Words(max_length=MAX_NOTE_LENGTH, required=False)


class ResponseForm(Form):
    words = Words(max_length=MAX_NOTE_LENGTH, required=False)


class KeepForm(ResponseForm):
    round = forms.IntegerField(min_value=1, max_value=1000)
