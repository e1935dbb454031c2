from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.decorators import async_only_middleware

AsyncHandler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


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
