"""Django's pages under Daphne, in turn, and on threads that stay.

Django's own handler starts a thread for each request, and so opens the database each time, and
crosses between that thread and the event loop at every asynchronous middleware.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from campaign.hall.turns import Priority, turns
from campaign.services import broadcast

THREADS = 16
CONTROLS_THREADS = 4
PING = "/ping"


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "pages")
        self.controls_threads = ThreadPoolExecutor(CONTROLS_THREADS, "control")
        # The sessions that were Control's or a referee's when last answered, which go first.
        self.controls: set[str | None] = set()

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        broadcast.loop = asyncio.get_running_loop()
        if request.path == PING:
            return await self._run(request, self.controls_threads)
        priority = self._priority(request)
        threads = self.controls_threads if priority is Priority.TAP else self.threads
        async with turns.take(priority):
            response = await self._run(request, threads)
        self._note_who(request)
        return response

    def _priority(self, request: HttpRequest) -> Priority:
        if request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") not in self.controls:
            return Priority.ANYONE
        return Priority.TAP if request.method == "POST" else Priority.CONTROLS_PAGE

    def _note_who(self, request: HttpRequest) -> None:
        if visitor := getattr(request, "visitor", None):
            records = visitor.is_owner or visitor.is_control or visitor.is_referee
            note = self.controls.add if records else self.controls.discard
            note(request.session.session_key)

    async def _run(self, request: HttpRequest, threads: ThreadPoolExecutor) -> HttpResponseBase:
        return await sync_to_async(self._answer, thread_sensitive=False, executor=threads)(request)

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
