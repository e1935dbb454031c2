"""Django's pages under Daphne, on threads that stay.

Django's own handler starts a thread for each request, and so opens the database each time, and
crosses between that thread and the event loop at every asynchronous middleware.
"""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

# Requests beyond this many wait their turn.
THREADS = 16


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "pages")

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        answer = sync_to_async(self._answer, thread_sensitive=False, executor=self.threads)
        return await answer(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            response = self.get_response(request)
        finally:
            # Django's own signal for this fires on another thread.
            close_old_connections()
        if isinstance(response, StreamingHttpResponse):
            # Only static files stream, and they are small.
            response.streaming_content = _once(response.getvalue())
        return response


async def _once(content: bytes) -> AsyncIterator[bytes]:
    yield content
