from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign.views.responses import failed, not_stored


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):
        return not_stored(request, exception)
    sentence = "That request was too large, or could not be read. Nothing was recorded."
    return failed(request, sentence, status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    sentence = "This browser is not signed in as someone who may do that."
    return failed(request, sentence, status=403, heading="Not for your eyes")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    sentence = "There is nothing at this address. It may have been undone."
    if request.path.startswith("/api/"):
        return JsonResponse({"error": sentence}, status=404)
    return failed(request, sentence, status=404, heading="Not on the roll")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That was not recorded: the page is too old, or cookies are off. Reload it."
    return failed(request, sentence, status=403)
