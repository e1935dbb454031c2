"""A browser's tab, less the drawing. It asks the server for what static/js/live.js would."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress
from urllib.parse import urljoin

import aiohttp

from tests import taps

REFETCH_GAP = 0.5
CONNECTIONS_A_HOST = 6
LINKED = re.compile(r'(?:href|src)="(/static/[^"]+)"')
IMPORTED = re.compile(r'^import .*"(\.[^"]+)";$', re.MULTILINE)


class Tab:
    def __init__(self, origin, cookie="", player=0, source="127.0.0.1"):
        self.origin, self.player = origin, player
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS_A_HOST, local_addr=(source, 0)),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            cookies=dict(pair.split("=", 1) for pair in cookie.split("; ") if pair),
        )
        self.listening = self.beat = None
        self.is_behind = asyncio.Event()
        self.errors = []
        self._loaded = set()

    async def get(self, path):
        async with self.session.get(self._url(path)) as response:
            self._check(response)
            return await response.read()

    async def post(self, path, panel="", **fields):
        token = next(one.value for one in self.session.cookie_jar if one.key == "tiltyard_csrf")
        headers = taps.HEADERS | {"X-CSRFToken": token, "X-Panel": panel}
        who = {"actor": f"player:{self.player}", "device": taps.device_of(self.player)}
        fields = taps.as_tapped(fields, **who, era=self.beat["era"], revision=self.beat["revision"])
        async with self.session.post(self._url(path), data=fields, headers=headers) as response:
            self._check(response)
            await response.read()

    async def open(self, path, *, is_first_visit=False):
        """Returns once its socket has been greeted."""
        page = (await self.get(path)).decode()
        if is_first_visit:
            await asyncio.gather(*map(self._load, LINKED.findall(page)))
        greeted = asyncio.Event()
        self.listening = asyncio.create_task(self._listen(path, page, greeted))
        await asyncio.wait_for(greeted.wait(), 120)

    async def close(self):
        if self.listening:
            self.listening.cancel()
            with suppress(asyncio.CancelledError):
                await self.listening
        await self.session.close()

    async def _load(self, path):
        """With the modules that it imports, if they are not joined."""
        if path not in self._loaded:
            self._loaded.add(path)
            imported = IMPORTED.findall((await self.get(path)).decode())
            await asyncio.gather(*(self._load(urljoin(path, module)) for module in imported))

    async def _listen(self, path, page, greeted):
        panels = ",".join(re.findall(r'data-panel="([\w-]+)"', page))
        follows = re.search(r'data-follow="([\w ]+)"', page)
        cues = [f'data-panel="{name}-' for name in follows[1].split()] if follows else []
        async with (
            self.session.ws_connect(self._url(f"live?panels={panels}")) as socket,
            asyncio.TaskGroup() as tasks,
        ):
            refetching = tasks.create_task(self._refetch(path))
            async for frame in socket:
                beat, _, pushed = frame.data.partition("\n")
                self.beat = json.loads(beat)
                if greeted.is_set() and any(cue in pushed for cue in cues):
                    self.is_behind.set()
                greeted.set()
            self.errors.append("The socket closed")
            refetching.cancel()

    async def _refetch(self, path):
        while await self.is_behind.wait():
            self.is_behind.clear()
            await self.get(path)
            await asyncio.sleep(REFETCH_GAP)

    def _url(self, path):
        return self.origin + (path if path.startswith("/") else f"/c/practice/{path}")

    def _check(self, response):
        if response.status >= 400:
            self.errors.append(f"{response.status} from {response.url.path}")


@asynccontextmanager
async def tabs(origin, visits):
    """Each visit is a login and a path. With no path, the tab is yet to be opened."""
    opened = [Tab(origin, login.cookie, login.player) for login, _ in visits]
    try:
        for tab, (_, path) in zip(opened, visits, strict=True):
            if path:
                await tab.open(path)
        yield opened
    finally:
        await asyncio.gather(*(tab.close() for tab in opened))
