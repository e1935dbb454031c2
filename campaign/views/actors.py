"""Who is acting, and what their post carries besides its form's fields."""

import hashlib

from django.http import HttpRequest, QueryDict

from campaign.models import Account, Campaign, Player
from campaign.models.fields import REASON_LENGTH
from campaign.models.history import DEVICE_LENGTH
from campaign.rules import subjects
from campaign.services.actions import Actor

WAIVER = "waive:"
NOT_ENTERED = ("key", "csrfmiddlewaretoken", "actor", "device")
# Of each posted value, in an action's record of what was entered.
MAX_KEPT_LENGTH = 500


def actor_of(request: HttpRequest, campaign: Campaign, who: Account | Player) -> Actor:
    entered, is_control = _entered(request.POST), isinstance(who, Account)
    content = [(field, request.POST.getlist(field)) for field in entered]
    return Actor(
        campaign,
        who.name,
        account=who if isinstance(who, Account) else None,
        player_id=who.pk if isinstance(who, Player) else None,
        key=action_key(request, who.name, content),
        seen=last_seen(request),
        device=_text(request.POST.get("device", ""))[:DEVICE_LENGTH] if is_control else "",
        takes_over="take_over" in request.POST,
        is_sure="sure" in request.POST,
        waivers=_waivers(request.POST),
        entered=entered,
    )


def subject_of(who: Account | Player) -> str:
    """What a page names its actor by."""
    return subjects.name(str(who._meta.model_name), who.pk)


def action_key(request: HttpRequest, *content: object) -> str:
    """The same form sent again is one action. Changed and sent again, it is another."""
    if not (key := request.POST.get("key")):
        return ""
    return hashlib.sha256(ascii((key, request.path, content)).encode()).hexdigest()


def _entered(posted: QueryDict) -> dict[str, list[str]]:
    entered = {}
    for name, values in sorted(posted.lists()):
        if not name.startswith(WAIVER) and name not in NOT_ENTERED:
            entered[_text(name)] = [_text(value) for value in values]
    return entered


def _waivers(posted: QueryDict) -> dict[str, str]:
    """The reason given for each objection that is overruled, by the objection's code."""
    waivers = {}
    for name, values in posted.lists():
        if name.startswith(WAIVER):
            reason = next(filter(None, map(_text, values)), "")
            waivers[name.removeprefix(WAIVER)] = reason[:REASON_LENGTH]
    return waivers


def last_seen(request: HttpRequest) -> int | None:
    posted = request.POST.get("seen")
    if posted is None:
        return None
    # No action has the id 0, so nonsense is refused as stale.
    return int(posted) if posted.isdecimal() and len(posted) < 19 else 0


def _text(posted: str) -> str:
    return posted.replace("\0", "").strip()[:MAX_KEPT_LENGTH]
