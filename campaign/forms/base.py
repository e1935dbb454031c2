from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict

from campaign.forms.messages import PlainlyWorded
from campaign.models import Banner, Campaign, Named, Player
from campaign.models.fields import REASON_LENGTH
from campaign.rules.tokens import MAX_AT_ONCE, Tokens
from campaign.services.cast import Cast


class Renderer(TemplatesSetting):
    form_template_name = "campaign/forms/form.html"
    field_template_name = "campaign/forms/field.html"


class Form(PlainlyWorded, forms.Form):
    """Every form is one of these, or else a model's form that is `PlainlyWorded`."""


class Invalid(Exception):
    def __init__(self, form: forms.BaseForm) -> None:
        self.form = form


def valid(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Invalid(form)
    return form.cleaned_data


class CampaignForm(Form):
    """Offers, and accepts, only this campaign's own cast and banners.

    Forms parse. What depends on the state of play is for the service, inside its transaction.
    """

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.campaign = campaign
        self.cast = Cast(campaign)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                self.confine(field)

    def offer(self, name: str, options: list[Any]) -> None:
        """Change what a field shows, and in what order. It accepts the same as before."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = options

    def confine(self, field: "forms.ModelChoiceField[Any]") -> None:
        assert field.queryset is not None
        model = field.queryset.model
        field.queryset = field.queryset.filter(campaign=self.campaign)
        field.error_messages["invalid_choice"] = "That is not in this campaign. Choose again."
        if issubclass(model, Named):
            field.queryset = field.queryset.filter(retired=False)
        if model is Player:
            field.choices = partial(self._players_by_house, field.empty_label)

    def _players_by_house(self, blank: object) -> list[tuple[Any, Any]]:
        houses = groupby(self.cast.playing, key=lambda seat: seat.house.name)
        groups = [(house, [(seat.pk, seat.name) for seat in seats]) for house, seats in houses]
        return [("", blank), *groups] if blank else [*groups]


def one(model: type[Named | Banner], **options: Any) -> "forms.ModelChoiceField[Any]":
    options.setdefault("empty_label", "Choose…")
    return forms.ModelChoiceField(model._default_manager.all(), **options)


class Several(forms.ModelMultipleChoiceField[Any]):
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            # Django guards a single id against this, and not a list of them.
            raise forms.ValidationError(self.error_messages["invalid_choice"]) from None


def several(model: type[Named | Banner], **options: Any) -> Several:
    return Several(
        model._default_manager.all(), required=False, widget=forms.CheckboxSelectMultiple, **options
    )


def reason(label: str = "Reason") -> forms.CharField:
    return forms.CharField(
        label=label, max_length=REASON_LENGTH, error_messages={"required": "Say why."}
    )


class Amount(forms.IntegerField):
    """A number of tokens. Left blank, it is none."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("required", False)
        options.setdefault("max_value", MAX_AT_ONCE)
        super().__init__(min_value=0, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"inputmode": "numeric", "placeholder": "0"}

    def clean(self, value: object) -> int:
        return super().clean(value) or 0


def tokens(cleaned: dict[str, Any]) -> Tokens:
    return Tokens(cleaned["renown"], cleaned["infamy"])


def choice(options: dict[str, Any], **extra: Any) -> forms.TypedChoiceField:
    """A field whose posted words stand for the given values."""
    coerce: Callable[[str], Any] = options.__getitem__
    return forms.TypedChoiceField(
        choices=[(word, word) for word in options], coerce=coerce, **extra
    )
