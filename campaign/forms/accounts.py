from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict

from campaign.forms.base import Form, choice
from campaign.forms.messages import PlainlyWorded
from campaign.models import Account, Campaign, Invitation, Role
from campaign.models.fields import NAME_LENGTH
from campaign.services import codes


class PasswordForm(Form):
    password = forms.CharField(
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class WelcomeForm(PasswordForm):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        help_text="The history shows it beside all that you record.",
        widget=forms.TextInput({"autofocus": True, "list": "accounts"}),
    )

    field_order = ["name"]

    def __init__(
        self, link: Invitation, data: dict[str, str] | None, *, is_signed_in: bool
    ) -> None:
        super().__init__(data)
        self.fields["password"].required = False
        self.fields["password"].help_text = "Optional. With one, you can sign in on other devices."
        if link.account:
            del self.fields["name"]
            self.fields["password"].label = "A new password"
        elif is_signed_in:
            self.fields.clear()
        elif link.role == Role.REFEREE:
            # A volunteer gives a name, and is at work. They can set one later.
            del self.fields["password"]


class RoleForm(Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class NewMemberForm(RoleForm):
    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        super().__init__(data)
        others = Account.objects.filter(is_active=True, is_owner=False)
        self.strangers = others.exclude(roles__campaign=campaign)
        self.fields["account"] = forms.ModelChoiceField(self.strangers, empty_label="Choose…")
        self.order_fields(["account"])


class RoleChangeForm(Form):
    role = choice({"none": None} | {role.value: role for role in Role})


class OwnershipForm(Form):
    is_owner = choice({"yes": True, "no": False})


class SignInForm(PlainlyWorded, AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match an account."
    }


class CodeForm(Form):
    code = forms.CharField(
        label="The code on your card",
        max_length=20,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "class": "code"}
        ),
    )


class NamedCodeForm(CodeForm):
    name = forms.CharField(
        label="Your character’s name, as it is at the top of your card",
        max_length=NAME_LENGTH,
        error_messages={"required": "Give the name too, as it is printed on your card."},
        widget=forms.TextInput({"autocomplete": "off"}),
    )


def code_form(data: QueryDict | None = None) -> CodeForm:
    is_named = (data and "name" in data) or codes.need_a_name()
    return NamedCodeForm(data) if is_named else CodeForm(data)
