from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import Form
from campaign.models import fields
from campaign.rules.refusal import Refusal
from jousts.rules.tilt.sheet import LIMITS, NAME_LENGTH, RANKS, Limit, Sheet


class Figure(forms.IntegerField):
    """A number on a sheet. Left blank, it is 0, where it may be."""

    def __init__(self, limit: Limit, *, required: bool) -> None:
        bounds = f"from {limit.least} to {limit.most}".replace("-", "−")
        faults = ("required", "invalid", "min_value", "max_value")
        super().__init__(
            label=limit.label,
            required=required,
            min_value=limit.least,
            max_value=limit.most,
            error_messages=dict.fromkeys(faults, f"Give a whole number {bounds}."),
        )
        if not required:
            self.widget.attrs["placeholder"] = "0"
        # A phone's number pad has no minus sign.
        if limit.least >= 0:
            self.widget.attrs["inputmode"] = "numeric"

    def clean(self, value: object) -> int:
        return super().clean(value) or 0


class SheetForm(Form):
    """A rider's sheet (T1). Once it is valid, `sheet` holds it."""

    sheet: Sheet

    name = forms.CharField(max_length=NAME_LENGTH, required=False)

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        sheet: Sheet | None = None,
        unnamed: str = "",
        **options: Any,
    ) -> None:
        super().__init__(data, initial=asdict(sheet) if sheet else None, **options)
        self.unnamed = unnamed
        if unnamed:
            self.fields["name"].widget.attrs["placeholder"] = unnamed
        for field, limit in LIMITS.items():
            self.fields[field] = Figure(limit, required=field in RANKS)

    @property
    def abilities(self) -> list[forms.BoundField]:
        return [self[field] for field in LIMITS if not field.endswith("_mod")]

    @property
    def modifiers(self) -> list[forms.BoundField]:
        return [self[field] for field in LIMITS if field.endswith("_mod")]

    @property
    def has_modifiers(self) -> bool:
        return any(field.value() not in (None, "", 0, "0") for field in self.modifiers)

    def clean(self) -> None:
        if self.errors:
            return
        figures = {field: self.cleaned_data[field] for field in LIMITS}
        try:
            self.sheet = Sheet(name=self.cleaned_data.get("name") or self.unnamed, **figures)
        except Refusal as refusal:
            self.add_error(refusal.field, refusal.sentence)


class PlayerSheetForm(SheetForm):
    """A player's name is the cast's to give."""

    def __init__(self, data: QueryDict | None = None, *, sheet: Sheet | None = None) -> None:
        super().__init__(data, sheet=sheet)
        del self.fields["name"]


class NpcForm(SheetForm):
    name = forms.CharField(
        max_length=fields.NAME_LENGTH, error_messages={"required": "Give the NPC a name."}
    )
