from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign.views.responses import failed, not_stored

LOOK_AGAIN_SECONDS = 10
NO_CAMPAIGN = (
    "There is no campaign at this address. If Control is restoring it from a backup, "
    "this page will carry on by itself."
)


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
    if _names_no_campaign(request):
        # Screens come here when a spare laptop takes over the address, until it has the backup.
        response = failed(request, NO_CAMPAIGN, status=404, heading="No such campaign")
        response["Refresh"] = LOOK_AGAIN_SECONDS
        return response
    return failed(request, sentence, status=404, heading="Not on the roll")


def _names_no_campaign(request: HttpRequest) -> bool:
    route = request.resolver_match
    return bool(route and "slug" in route.kwargs and not hasattr(request, "campaign"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That was not recorded: the page is too old, or cookies are off. Reload it."
    return failed(request, sentence, status=403)
