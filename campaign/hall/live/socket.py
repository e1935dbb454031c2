"""A screen's socket. It names its panels as it connects, and after that only listens."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.http import QueryDict
from django.urls import path, re_path

from campaign.hall.live.drawing import Address
from campaign.hall.live.hub import Watcher, hub
from campaign.hall.live.updates import Credentials
from campaign.models import Account, Campaign
from campaign.views.visitors import Visitor, seated

SIGNED_OUT = 4403
MOST_PANELS = 12


class Screen(AsyncWebsocketConsumer):
    # The hub is the process's one subscriber. A channel for each socket is many times slower.
    channel_layer_alias = "none"
    joined: tuple[int, Watcher] | None = None

    async def connect(self) -> None:
        scope: dict[str, Any] = dict(self.scope)
        if not _is_same_origin(dict(scope["headers"])):
            await self.close()
            return
        query = QueryDict(scope["query_string"])
        asked = [Address.parse(text) for text in query.get("panels", "").split(",") if text]
        campaign, visitor = await database_sync_to_async(_identify)(scope)
        addresses = [address for address in asked if address and address.admits(visitor)]
        # Accepted first, since a browser is told the code only of a socket that opened.
        await self.accept()
        if campaign is None or not len(addresses) == len(asked) <= MOST_PANELS:
            await self._dismiss()
            return
        credentials = Credentials(
            account=visitor.account.pk if visitor.account else None,
            session=scope["session"].session_key if visitor.account else None,
            link=visitor.player.link if visitor.player else None,
        )
        watcher = Watcher(addresses, credentials, "follow" in query, self._push, self._dismiss)
        self.joined = campaign.pk, watcher
        hub.join(*self.joined)

    async def disconnect(self, code: int) -> None:
        if self.joined:
            hub.leave(*self.joined)

    async def _push(self, text: str) -> None:
        # A socket that has just closed must not cost the others their turn.
        with suppress(Exception):
            await self.send(text)

    async def _dismiss(self) -> None:
        with suppress(Exception):
            await self.close(SIGNED_OUT)


class Nowhere(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def sockets() -> Any:
    screen: Any = Screen.as_asgi()
    nowhere: Any = Nowhere.as_asgi()
    routes: list[Any] = [path("c/<slug:slug>/live", screen), re_path("", nowhere)]
    return AuthMiddlewareStack(URLRouter(routes))


def _identify(scope: dict[str, Any]) -> tuple[Campaign | None, Visitor]:
    campaign = Campaign.objects.filter(slug=scope["url_route"]["kwargs"]["slug"]).first()
    account = scope["user"] if isinstance(scope["user"], Account) else None
    return campaign, Visitor(account, seated(scope["session"], campaign) if campaign else None)


def _is_same_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check goes by ALLOWED_HOSTS, which here admits everyone."""
    try:
        return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers[b"host"]
    except (KeyError, ValueError):
        return False
