"""A hub and its sockets in the test's own process, on the test's own transaction."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor, wait

from channels.testing import WebsocketCommunicator
from django.db import DEFAULT_DB_ALIAS, connections
from django.test import Client, TestCase

from campaign.config.asgi import application
from campaign.hall.live.hub import Hub
from tests.pages import post

TIMEOUT = 15


class Closed(Exception):
    def __init__(self, code):
        self.code = code


class HubThread(ThreadPoolExecutor):
    """It borrows the test's connection, so the test waits for as long as it is working."""

    def __init__(self, database):
        super().__init__(
            1, initializer=connections.__setitem__, initargs=[database.alias, database]
        )

    def submit(self, *job):
        wait([future := super().submit(*job)])
        return future


class Hall:
    """Its event loop runs only while a test waits for a socket, so the tests stay synchronous."""

    def __init__(self, game):
        self.game = game
        self.loop = asyncio.Runner()
        self.hub = Hub()
        self.database = connections[DEFAULT_DB_ALIAS]
        self.database.inc_thread_sharing()
        self.hub.thread = HubThread(self.database)

    def close(self):
        self.loop.close()
        self.hub.thread.shutdown()
        self.database.dec_thread_sharing()

    def post(self, client, path, **fields):
        """The test's transaction never commits, so this runs what a commit would."""
        with TestCase.captureOnCommitCallbacks(execute=True):
            return post(client, path if path.startswith("/") else self.game.url(path), **fields)

    def watch(self, client, *panels, origin="http://hall.test", path=None):
        cookies = (client or Client()).cookies.output(attrs=[], header="", sep=";")
        headers = {"host": "hall.test", "origin": origin, "cookie": cookies}
        communicator = WebsocketCommunicator(
            application,
            path or self.game.url(f"live?panels={','.join(panels)}"),
            [(name.encode(), value.encode()) for name, value in headers.items()],
        )
        return Socket(self, communicator)


class Socket:
    def __init__(self, hall, communicator):
        self.hall = hall
        self.communicator = communicator
        self.is_accepted, _ = hall.loop.run(communicator.connect(TIMEOUT))

    def hear(self):
        """The next frame's revision and panels."""
        message = self.hall.loop.run(self.communicator.receive_output(TIMEOUT))
        if message["type"] == "websocket.close":
            raise Closed(message["code"])
        beat, _, panels = message["text"].partition("\n")
        return json.loads(beat)["revision"], panels

    def catch_up(self):
        """All the panels pushed until this socket has reached the database's revision."""
        campaign, heard = self.hall.game.campaign, ""
        campaign.refresh_from_db()
        self.hall.hub.beat()
        while True:
            revision, panels = self.hear()
            heard += panels
            if revision >= campaign.revision:
                return heard

    def close(self):
        self.hall.loop.run(self.communicator.disconnect(timeout=TIMEOUT))


def names(panels):
    return re.findall(r'data-panel="([a-z_]+)', panels)
