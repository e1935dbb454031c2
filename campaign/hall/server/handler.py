"""Django's pages under Daphne, in turn, and on threads that stay.

Django's own handler starts a thread for each request, and so opens the database each time, and
crosses between that thread and the event loop at every asynchronous middleware.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

from campaign.hall.turns import Priority, turns
from campaign.services import broadcast

THREADS = 16
TAPS_THREADS = 4
PING = "/ping"
# What a rider posts at a table, where others are waiting on them.
RIDING = re.compile(r"/ledger/bouts/")


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "pages")
        self.taps_threads = ThreadPoolExecutor(TAPS_THREADS, "taps")
        # By session, the priority of its taps, as it was when last answered.
        self.tappers: dict[str | None, Priority] = {}

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        broadcast.loop = asyncio.get_running_loop()
        if request.path == PING:
            return await self._run(request, self.taps_threads)
        priority = self._priority(request)
        threads = self.taps_threads if priority.is_a_tap else self.threads
        async with turns.take(priority):
            response = await self._run(request, threads)
        self._note_who(request)
        return response

    def _priority(self, request: HttpRequest) -> Priority:
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        taps = self.tappers.get(session, Priority.ANYONE)
        if request.method != "POST":
            return Priority.CONTROLS_PAGE if taps is Priority.CONTROLS_TAP else Priority.ANYONE
        if taps is Priority.PLAYERS_TAP and RIDING.search(request.path):
            return Priority.RIDERS_TAP
        return taps

    def _note_who(self, request: HttpRequest) -> None:
        if not (visitor := getattr(request, "visitor", None)):
            return
        session = request.session.session_key
        if visitor.is_owner or visitor.is_control or visitor.is_referee:
            self.tappers[session] = Priority.CONTROLS_TAP
        elif visitor.player:
            self.tappers[session] = Priority.PLAYERS_TAP
        elif hasattr(request, "campaign"):
            self.tappers.pop(session, None)

    async def _run(self, request: HttpRequest, threads: ThreadPoolExecutor) -> HttpResponseBase:
        return await sync_to_async(self._answer, thread_sensitive=False, executor=threads)(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            # Django's own signal for this fires on another thread.
            close_old_connections()
