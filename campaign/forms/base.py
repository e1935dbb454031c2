from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.choices import CallableChoiceIterator

from campaign.forms.messages import PlainlyWorded
from campaign.models import Banner, Campaign, Named, Player
from campaign.models.fields import REASON_LENGTH
from campaign.rules.tokens import MAX_AT_ONCE, Tokens
from campaign.services.cast import Cast, Seat

MAX_ROUNDS = 1000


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

    offers_the_retired = False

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
        if issubclass(model, Named) and not self.offers_the_retired:
            field.queryset = field.queryset.filter(retired=False)
        if model is Player:
            field.choices = partial(self.players_by_house, field.empty_label)

    def seats_offered(self) -> list[Seat]:
        if self.offers_the_retired:
            return sorted(self.cast.seats.values(), key=lambda seat: seat.house.name.casefold())
        return self.cast.playing

    def players_by_house(self, blank: object = None) -> list[tuple[Any, Any]]:
        houses = groupby(self.seats_offered(), key=lambda seat: seat.house.name)
        groups = [(house, [(seat.pk, seat.name) for seat in seats]) for house, seats in houses]
        return [("", blank), *groups] if blank else [*groups]


class LateEntryForm(CampaignForm):
    """For a result that may have happened in an earlier round (R1)."""

    round = forms.IntegerField(label="When", required=False, min_value=1, max_value=MAX_ROUNDS)

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(campaign, data, **options)
        # Read only if the form is drawn.
        self.fields["round"].widget = forms.Select(choices=CallableChoiceIterator(self._rounds))

    def _rounds(self) -> list[tuple[object, str]]:
        earlier = range(self.campaign.rounds.count() - 1, 0, -1)
        return [("", "Now"), *((number, f"In round {number}") for number in earlier)]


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


def reason(label: str = "Reason", **options: Any) -> forms.CharField:
    errors = {"required": "Say why."}
    return forms.CharField(label=label, max_length=REASON_LENGTH, error_messages=errors, **options)


class Amount(forms.IntegerField):
    """A number of tokens. Left blank, it is none."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("required", False)
        options.setdefault("max_value", MAX_AT_ONCE)
        options.setdefault("min_value", 0)
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's numeric keypad has no minus sign.
        keypad = {"inputmode": "numeric"} if self.min_value == 0 else {}
        return super().widget_attrs(widget) | keypad | {"placeholder": "0"}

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
