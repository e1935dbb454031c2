"""Answers to a posted form.

The form stays as it was typed. The answer carries only a notice and any sentences for its fields,
which static/js/taps/forms.js puts in place.
"""

import logging
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.text import Truncator
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaign.models import Action, Campaign, Role
from campaign.rules.refusal import Conflict, Misplaced, Objection, Question, Refusal

logger = logging.getLogger(__name__)

Row = TypeVar("Row")

REFUSED = 422
MISPLACED = 409
ANSWER = "campaign/answer.html"
ADDRESSES_KEPT = 4096
MAX_MEANWHILE = 8
SQLITE_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED")
POSTGRESQL_BUSY = ("55P03", "40P01", "57014", "53300")
POSTGRESQL_AWAY = ("08", "57P")
STOCK_REASONS = ("Control's ruling", "Agreed at the table", "Entered late")


class CampaignAddress(NamedTuple):
    """All that a cached template is given of its campaign: enough for `{% at %}`."""

    slug: str


def address(campaign: Campaign | CampaignAddress, route: str, *parts: object) -> str:
    return _reverse(route, campaign.slug, *map(str, parts))


@lru_cache(ADDRESSES_KEPT)
def _reverse(route: str, *parts: str) -> str:
    """A Board has a hundred addresses, and is drawn at every pass."""
    return reverse(route, args=parts)


def found(row: Row | None) -> Row:
    if row is None:
        raise Http404
    return row


def page(request: HttpRequest, template: str, /, **context: Any) -> HttpResponse:
    return render(request, template, {"campaign": getattr(request, "campaign", None), **context})


def done(request: HttpRequest, action: Action) -> HttpResponse:
    """Players can see Control's screen, so it gets a secret's cover. Their own is told in full."""
    player = getattr(request, "player", None)
    if action.cover and player and action.witnesses.contains(player):
        return read_back(request, action)
    return page(request, ANSWER, action=action, said=action)


def read_back(request: HttpRequest, action: Action) -> HttpResponse:
    """With no cover, for a page that shows such secrets anyway."""
    return page(request, ANSWER, action=action, said=action.sentence, cover=action.cover)


def done_quietly() -> HttpResponse:
    """For forms in a live panel, which shows the result itself."""
    return HttpResponse()


def go(request: HttpRequest, url: str, saying: object = "") -> HttpResponse:
    """The answer to a tap that leads to another page."""
    if saying:
        # The next page offers Undo, at the address in the message's tags.
        undo = ""
        if isinstance(saying, Action) and saying.undoable:
            undo = address(saying.campaign, "undo", saying.pk)
        messages.success(request, Truncator(str(saying)).chars(300), extra_tags=undo)
    return HttpResponseClientRedirect(url)


def invalid(request: HttpRequest, form: BaseForm) -> HttpResponse:
    errors = {name: " ".join(map(str, sentences)) for name, sentences in form.errors.items()}
    return failed(request, errors.pop("__all__", ""), fields=errors)


def refused(request: HttpRequest, refusal: Refusal, role: Role | None) -> HttpResponse:
    """`role` is None for a player."""
    if isinstance(refusal, Misplaced):
        response = failed(request, refusal.sentence, status=MISPLACED)
        response["X-Era"] = refusal.era
        return response
    if refusal.field:
        return failed(request, "", fields={refusal.field: refusal.sentence}, clause=refusal.clause)
    # To overrule or to answer a question is to send the same form, with one more field.
    sent = [(name, v) for name, values in request.POST.lists() for v in values if name != "key"]
    context: dict[str, Any] = {"clause": refusal.clause, "sent": sent}
    if role is Role.REFEREE and isinstance(refusal, Objection):
        return failed(request, f"{refusal.sentence} Only Control can overrule that.", **context)
    if role is Role.CONTROL and isinstance(refusal, Objection):
        context["overrule"] = {"code": refusal.code, "reasons": STOCK_REASONS}
    elif isinstance(refusal, Question):
        context["question"] = refusal
        context["sent"] = [(name, value) for name, value in sent if name != "sure"]
    elif role and isinstance(refusal, Conflict):
        context["meanwhile"] = _recorded_meanwhile(request, refusal)
    return failed(request, refusal.sentence, **context)


def _recorded_meanwhile(request: HttpRequest, conflict: Conflict) -> list[Action]:
    """The other version, for Control to set beside their own."""
    actions = Action.objects.filter(about=conflict.about)
    since = actions.filter(revision__gt=int(request.POST["as_of"]))
    # A push may have shown the other referee's action just before the tap.
    return list(since.reverse()[:MAX_MEANWHILE])[::-1] or list(actions.reverse()[:1])


def not_stored(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database refused %s: %s", request.path, error)
    sentence = (
        f"That was not recorded, because {_cause(error)} All that was recorded before is safe."
    )
    return failed(request, sentence, status=503)


def _cause(error: Exception) -> str:
    # The driver's own exception. PostgreSQL's has no state if the connection itself was lost.
    fault = error.__cause__ or error.__context__
    state = getattr(fault, "sqlstate", "")
    if getattr(fault, "sqlite_errorname", "").startswith(SQLITE_BUSY) or state in POSTGRESQL_BUSY:
        return "the database is busy. Another program may be holding it open to write."
    if state is None or state.startswith(POSTGRESQL_AWAY):
        return "the database server is not answering. It may be restarting."
    return f"the data cannot be written ({error}). Check that the disk is not full or read-only."


def failed(
    request: HttpRequest, sentence: str, *, status: int = REFUSED, **context: Any
) -> HttpResponse:
    # Not request.htmx: a request can be refused before that middleware has seen it.
    template = ANSWER if HtmxDetails(request) else "campaign/refusal.html"
    response = page(request, template, refusal=sentence, **context)
    response.status_code = status
    add_never_cache_headers(response)
    return response
