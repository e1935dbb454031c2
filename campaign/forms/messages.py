"""Sentences to stand in for Django's own, which name no field and say little of what to do."""

from django import forms
from django.utils.functional import Promise

NOT_OFFERED = "That is not on offer. Choose again."
BY_CODE = {
    "invalid_choice": NOT_OFFERED,
    "invalid_list": NOT_OFFERED,
    "invalid_pk_value": NOT_OFFERED,
    "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d.",
    "min_value": "The least is %(limit_value)s.",
    "max_value": "The most is %(limit_value)s.",
    "null_characters_not_allowed": "That has a character that cannot be kept. Type it afresh.",
    "password_too_short": "Use at least %(min_length)d characters.",
    "empty": "That file is empty.",
}


def reword(field: forms.Field, label: str) -> None:
    """A sentence that the field was given stays. Django's are the lazily translated ones."""
    ours = BY_CODE | {"required": _if_left_out(field, label)}
    if isinstance(field, forms.IntegerField):
        ours["invalid"] = "Type a whole number, in digits."
    for code, sentence in ours.items():
        if code not in field.error_messages or isinstance(field.error_messages[code], Promise):
            field.error_messages[code] = sentence


def _if_left_out(field: forms.Field, label: str) -> str:
    if isinstance(field, forms.ChoiceField):
        return f"“{label}” needs a choice."
    if isinstance(field, forms.BooleanField):
        return "Tick this to go on."
    return f"“{label}” cannot be left empty."


class PlainlyWorded(forms.BaseForm):
    def full_clean(self) -> None:
        # Not in __init__, after which many forms add fields.
        for field in self if self.is_bound else ():
            reword(field.field, str(field.label))
        super().full_clean()
