"""What Tiltyard is measured against. Run as: python -m tests.bench.floors KIND PORT

Each takes a POST, commits one row as durably as Tiltyard does, and sends the POST's body to every
socket. `bare` loops over the sockets. `groups` uses a stock Channels group. `logins` is `bare`,
but loads each socket's session and player as it connects, and sends it the last body.
"""

import asyncio
import gc
import os
import sqlite3
import sys

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.sessions import SessionMiddlewareStack
from daphne.server import Server
from django.apps import apps
from django.conf import settings

sockets = set()
latest = [""]


async def bare(scope, receive, send, greeting="ready"):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": greeting})
    sockets.add(send)
    while (await receive())["type"] != "websocket.disconnect":
        pass
    sockets.remove(send)


async def logins(scope, receive, send):
    def load():
        links = scope["session"]["seats"].values()
        return apps.get_model("campaign.Player").objects.get(link__in=links)

    await database_sync_to_async(load)()
    await bare(scope, receive, send, latest[0])


class Member(AsyncWebsocketConsumer):
    groups = ["hall"]

    async def connect(self):
        await self.accept()
        await self.send("ready")

    async def push(self, event):
        await self.send(event["text"])


async def loop_over_sockets(text):
    latest[0] = text
    for send in list(sockets):
        await send({"type": "websocket.send", "text": text})


async def send_to_group(text):
    await get_channel_layer().group_send("hall", {"type": "push", "text": text})


def application(kind):
    socket, push = {
        "bare": (bare, loop_over_sockets),
        "logins": (SessionMiddlewareStack(logins), loop_over_sockets),
        "groups": (Member.as_asgi(), send_to_group),
    }[kind]
    database = sqlite3.connect(settings.DATA_DIR / "floor.sqlite3", check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS tap (n)"
    )

    def commit():
        with database:
            database.execute("INSERT INTO tap VALUES (1)")

    async def serve(scope, receive, send):
        if scope["type"] == "websocket":
            return await socket(scope, receive, send)
        body, more = b"", True
        while more:
            message = await receive()
            body, more = body + message["body"], message.get("more_body")
        await asyncio.to_thread(commit)
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body"})
        return await push(body.decode())

    return serve


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    # As Tiltyard does, so that it has no edge from that.
    gc.freeze()
    gc.set_threshold(50_000)
    Server(
        application(sys.argv[1]),
        endpoints=[f"tcp:port={sys.argv[2]}:interface=127.0.0.1:backlog=2048"],
        websocket_handshake_timeout=120,
        websocket_connect_timeout=120,
        ready_callable=lambda: sys.stdout.write("ready\n") and sys.stdout.flush(),
    ).run()
