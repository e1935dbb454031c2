"""Who is acting, and what their tap carries besides its form's fields."""

import hashlib

from django import forms
from django.http import HttpRequest, QueryDict

from campaign.forms.base import Form
from campaign.models import Account, Campaign, Player
from campaign.models.fields import REASON_LENGTH
from campaign.models.history import DEVICE_LENGTH
from campaign.rules import subjects
from campaign.rules.refusal import Misplaced, Refusal
from campaign.services.actions import Actor, Sight

WAIVER = "waive:"


class TapForm(Form):
    """What static/js/taps/ adds to every form that it posts."""

    key = forms.CharField()
    actor = forms.CharField()
    device = forms.CharField(max_length=DEVICE_LENGTH)


class CampaignTapForm(TapForm):
    era = forms.CharField()
    as_of = forms.IntegerField(min_value=0, max_value=2**31 - 1)


def require_tap(request: HttpRequest, who: Account | Player, form: type[TapForm]) -> TapForm:
    tap = form(request.POST)
    if not tap.is_valid():
        raise Refusal("Not recorded: this page is out of date. Reload it.")
    # Every tab of a browser shares its sign-in, which may have changed since this page loaded.
    if tap.cleaned_data["actor"] != subject_of(who):
        raise Misplaced(f"Not recorded: this browser has since signed in as {who}.")
    return tap


def actor_of(
    request: HttpRequest, campaign: Campaign, who: Account | Player, *, may_overrule: bool
) -> Actor:
    tap = require_tap(request, who, CampaignTapForm).cleaned_data
    return Actor(
        campaign,
        who.name,
        account=who if isinstance(who, Account) else None,
        player_id=who.pk if isinstance(who, Player) else None,
        key=action_key(request, who.name, _content(request.POST)),
        # A rider's forms all name their pass or their step.
        sight=Sight(tap["era"], tap["as_of"], names_its_step=isinstance(who, Player)),
        device=tap["device"],
        takes_over="take_over" in request.POST,
        is_sure="sure" in request.POST,
        waivers=_waivers(request.POST) if may_overrule else {},
    )


def subject_of(who: Account | Player) -> str:
    """What a page names its actor by."""
    return subjects.name(str(who._meta.model_name), who.pk)


def action_key(request: HttpRequest, *content: object) -> str:
    """The same form sent again is one action. Changed and sent again, it is another."""
    return hashlib.sha256(ascii((request.POST["key"], request.path, content)).encode()).hexdigest()


def _content(posted: QueryDict) -> list[tuple[str, list[str]]]:
    """What was entered, less what the outbox and an overruling add."""
    machinery = {*CampaignTapForm.base_fields, "csrfmiddlewaretoken"}
    return [
        (name, values)
        for name, values in sorted(posted.lists())
        if not (name in machinery or name.startswith(WAIVER))
    ]


def _waivers(posted: QueryDict) -> dict[str, str]:
    """The reason given for each objection that is overruled, by the objection's code."""
    waivers = {}
    for name, values in posted.lists():
        if name.startswith(WAIVER):
            reason = next(filter(None, map(_text, values)), "")
            waivers[name.removeprefix(WAIVER)] = reason[:REASON_LENGTH]
    return waivers


def _text(posted: str) -> str:
    return posted.replace("\0", "").strip()
