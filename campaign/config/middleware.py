"""What holds for every request, whichever view it reaches."""

from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.decorators import async_only_middleware

AsyncHandler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

LARGEST_FORM = 256 * 2**10
ROSTER_PATHS = ("/import", "/import/confirm")
POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


@async_only_middleware
def content_security_policy(get_response: AsyncHandler) -> AsyncHandler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        # Older Safari does not count a socket to the page's own host as 'self'.
        policy = POLICY.format(host=request.get_host())
        response = await get_response(request)
        response["Content-Security-Policy"] = policy
        return response

    return middleware


@async_only_middleware
def limit_bodies(get_response: AsyncHandler) -> AsyncHandler:
    """Only a roster may be large. Anything else is refused before it is parsed."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.headers.get("Content-Length", "")
        is_large = length.isdecimal() and (len(length) > 9 or int(length) > LARGEST_FORM)
        if is_large and not request.path.endswith(ROSTER_PATHS):
            raise RequestDataTooBig(f"A form is at most {LARGEST_FORM} bytes.")
        return await get_response(request)

    return middleware


@async_only_middleware
def whole_files(get_response: AsyncHandler) -> AsyncHandler:
    """Django gzips each chunk of an async stream by itself, and browsers read only the first."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        if isinstance(response, StreamingHttpResponse):
            chunks = response.streaming_content
            if isinstance(chunks, AsyncIterable):
                response.streaming_content = _joined(chunks)
        return response

    return middleware


async def _joined(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    yield b"".join([chunk async for chunk in chunks])
