"""What holds for every request, whichever view it reaches."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

MAX_FORM_BYTES = 256 * 2**10
ROSTER_PATHS = ("/import", "/import/confirm")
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


def limit_bodies(get_response: Handler) -> Handler:
    """Only a roster may be large. Anything else is refused before it is parsed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.headers.get("Content-Length", "")
        is_large = length.isdecimal() and (len(length) > 9 or int(length) > MAX_FORM_BYTES)
        if is_large and not request.path.endswith(ROSTER_PATHS):
            raise RequestDataTooBig(f"A form is at most {MAX_FORM_BYTES} bytes.")
        return get_response(request)

    return middleware
