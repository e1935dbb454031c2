"""A screen's socket. It names its panels as it connects, and after that only listens."""

from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http import QueryDict
from django.urls import path, re_path

from campaign.hall.live.admission import Credentials, JoinRequest
from campaign.hall.live.hub import hub
from campaign.hall.live.rendering import admitted
from campaign.hall.live.room import SIGNED_OUT, Watcher


class ScreenConsumer(AsyncWebsocketConsumer):
    # This names no layer, so no socket opens a channel. The hub has one for the whole process.
    channel_layer_alias = "none"

    watcher: Watcher | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        """As Channels does, less its trip to the database's thread: only the hub reads."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not _is_same_origin(dict(self.scope["headers"])):
            await self.close()
            return
        # Accepted first, since a browser is told the closing code only of a socket that opened.
        await self.accept()
        self.watcher = await self._admit()
        if self.watcher:
            hub.join(self.watcher)
        else:
            await self.close(SIGNED_OUT)

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            hub.leave(self.watcher)

    async def _admit(self) -> Watcher | None:
        """None unless this visitor may see every panel that they ask for."""
        query = QueryDict(self.scope["query_string"])
        request = JoinRequest(self.scope["url_route"]["kwargs"]["slug"], self._session_key())
        identity = await hub.identify(request)
        if identity is None:
            return None
        if (panels := admitted(query.get("panels", ""), identity.visitor)) is None:
            return None
        return Watcher(
            socket=self,
            campaign_id=identity.campaign_id,
            panel_ids=panels,
            credentials=Credentials.of(identity.visitor, request),
            follows=bool(query.get("follow")),
        )

    def _session_key(self) -> str:
        key: str = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        # One key that the database refuses would fail all the sockets that are asked about with it.
        return key if key.isascii() and key.isalnum() else ""


def sockets() -> Any:
    # The stubs know Django's routes only as HTTP views.
    screen: Any = ScreenConsumer.as_asgi()
    nowhere: Any = WebsocketDenier.as_asgi()
    routes: list[Any] = [path("c/<slug:slug>/live", screen), re_path("", nowhere)]
    return CookieMiddleware(URLRouter(routes))


def _is_same_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check goes by ALLOWED_HOSTS, which here admits everyone."""
    try:
        return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers[b"host"]
    except (KeyError, ValueError):
        return False
