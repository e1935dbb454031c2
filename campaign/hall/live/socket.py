"""A screen's socket. It names its panels as it connects, and after that only listens.

This is plain ASGI. A Channels consumer would cost every socket a channel of its own, and several
trips to the database's thread, where the hub needs one for a whole hall.
"""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

from campaign.hall.live.admission import Credentials, JoinRequest
from campaign.hall.live.hub import hub
from campaign.hall.live.rendering import PanelId
from campaign.hall.live.room import SIGNED_OUT, Send, Watcher

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]

MAX_PANELS = 16


async def screen(scope: Scope, receive: Receive, send: Send) -> None:
    if not _is_same_origin(dict(scope["headers"])):
        return await nowhere(scope, receive, send)
    await receive()
    # Accepted first, since a browser is told the closing code only of a socket that opened.
    await send({"type": "websocket.accept"})
    admitted = await _admit(scope, send)
    if admitted is None:
        return await send({"type": "websocket.close", "code": SIGNED_OUT})
    hub.join(*admitted)
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        hub.leave(*admitted)


async def nowhere(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def sockets() -> Any:
    # The stubs know Django's routes only as HTTP views.
    apps: list[Any] = [screen, nowhere]
    routes: list[Any] = [path("c/<slug:slug>/live", apps[0]), re_path("", apps[1])]
    return CookieMiddleware(URLRouter(routes))


async def _admit(scope: Scope, send: Send) -> tuple[int, Watcher] | None:
    query = parse_qs(scope["query_string"].decode("latin-1"))
    asked = [PanelId.parse(text) for text in query.get("panels", [""])[0].split(",") if text]
    key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
    session = key if key.isascii() and key.isalnum() else ""
    found = await hub.identify(JoinRequest(scope["url_route"]["kwargs"]["slug"], session))
    if found is None or len(asked) > MAX_PANELS:
        return None
    campaign_id, visitor = found
    addresses = [address for address in asked if address and address.admits(visitor)]
    if len(addresses) < len(asked):
        return None
    return campaign_id, Watcher(
        addresses, Credentials.of(visitor, session), "follow" in query, send
    )


def _is_same_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check goes by ALLOWED_HOSTS, which here admits everyone."""
    try:
        return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers[b"host"]
    except (KeyError, ValueError):
        return False
