import functools
import math
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from campaign.models.fields import NAME_LENGTH
from campaign.rules.names import folded
from campaign.services.rate_limit import Allowance, Tally, guesses
from campaign.views.access import View
from campaign.views.responses import failed

A_BROWSER = Allowance(guesses=8, seconds_each=20)
# A whole hall may be behind one address, so this stops only a guesser who sheds their cookies.
AN_ADDRESS = Allowance(guesses=300, seconds_each=3)
A_NAME_FROM_AN_ADDRESS = Allowance(guesses=20, seconds_each=30)


def throttled(view: View) -> View:
    """For a sign-in form, which redirects when the guess is right."""

    @functools.wraps(view)
    def limited(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **parts)
        tallies = _tallies(request)
        if wait := math.ceil(guesses.spend(tallies)):
            sentence = f"Wait {wait} seconds and try again. A personal link or QR code still works."
            response = failed(request, sentence, status=429, heading="Too many wrong tries")
            response["Retry-After"] = wait
            return response
        answer = view(request, **parts)
        if isinstance(answer, HttpResponseRedirect):
            guesses.refund(tallies)
        return answer

    return limited


def _tallies(request: HttpRequest) -> list[Tally]:
    address = _address(request)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
    tallies: list[Tally] = [(A_BROWSER, (address, browser)), (AN_ADDRESS, (address, request.path))]
    if name := request.POST.get("username"):
        tallies.append((A_NAME_FROM_AN_ADDRESS, (address, folded(name.strip()[:NAME_LENGTH]))))
    return tallies


def _address(request: HttpRequest) -> str:
    # Only the last entry is the proxy's own word. A client can write the others.
    if settings.BEHIND_PROXY and (forwarded := request.headers.get("X-Forwarded-For")):
        return forwarded.rpartition(",")[2].strip()
    return str(request.META.get("REMOTE_ADDR"))
