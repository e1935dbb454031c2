"""What holds for every request, whichever view it reaches."""

from collections.abc import Callable
from contextlib import nullcontext

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import RequestDataTooBig
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import cache_page

Handler = Callable[[HttpRequest], HttpResponseBase]

MAX_FORM_BYTES = 256 * 2**10
UPLOAD_PATHS = (
    "/map/picture",
    "/backups/restore",
    *("/import", "/import/revise", "/import/confirm"),
    *("/tourneys/new", "/tourneys/revise", "/tourneys/confirm"),
    *("/riders/preview", "/riders/revise", "/riders/enter"),
)
RENEWED = "renewed"
# A year. Their addresses change whenever they do.
STATIC_FILE_SECONDS = 31_536_000
POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Older Safari does not count a socket to the page's own host as 'self'.
        policy = POLICY.format(host=request.get_host())
        response = get_response(request)
        response["Content-Security-Policy"] = policy
        return response

    return middleware


def keep_from_search_engines(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def limit_bodies(get_response: Handler) -> Handler:
    """Only a roster, a map or a backup may be large. The rest are refused unparsed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.headers.get("Content-Length", "")
        is_large = length.isdecimal() and (len(length) > 9 or int(length) > MAX_FORM_BYTES)
        if is_large and not request.path.endswith(UPLOAD_PATHS):
            raise RequestDataTooBig(f"A form is at most {MAX_FORM_BYTES} bytes.")
        return get_response(request)

    return middleware


def renew_sign_ins(get_response: Handler) -> Handler:
    """Once a day, where SESSION_SAVE_EVERY_REQUEST would make a writer of every reader."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session, today = request.session, timezone.localdate().isoformat()
        if session.accessed and session.keys() and session.get(RENEWED) != today:
            is_to_be_saved = session.modified
            session[RENEWED] = today
            try:
                if not is_to_be_saved:
                    session.save()
            except UpdateError:
                # The disk is full, or another tab has signed out. Neither should stop this page.
                session.modified = False
        return response

    return middleware


def keep_static_files(get_response: Handler) -> Handler:
    """In memory and compressed, since a hall asks for the same few all at once."""

    def in_one_piece(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not isinstance(response, FileResponse):
            return response
        # Only its file, since closing a response announces that the request has finished.
        with response.file_to_stream or nullcontext():
            return HttpResponse(
                response.getvalue(), status=response.status_code, headers=response.headers
            )

    kept = cache_page(STATIC_FILE_SECONDS)(in_one_piece)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        return kept(request) if is_static else get_response(request)

    return middleware
