"""A hall of phones on real sockets, and how long it takes until the last has heard something."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from time import perf_counter

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

TIMEOUT = 45
QUIET = 0.1


@dataclass(frozen=True)
class Login:
    player: int
    cookie: str
    # The socket's path and query, as the player's own Ledger page asks for it.
    path: str


class Phones:
    def __init__(self, logins):
        self.logins = logins
        self.expect(lambda login, frame: True)

    def expect(self, is_it):
        self.is_it, self.frames, self.all_heard = is_it, {}, asyncio.Event()
        self.began = self.last_frame_at = perf_counter()

    async def heard(self):
        """Milliseconds from `expect` to the last phone. Returns once the hall is quiet again."""
        await asyncio.wait_for(self.all_heard.wait(), TIMEOUT)
        while perf_counter() - self.last_frame_at < QUIET:
            await asyncio.sleep(QUIET)
        return (self.ended - self.began) * 1000

    async def time(self, tap, is_it):
        self.expect(is_it)
        await asyncio.to_thread(tap)
        return await self.heard()

    @property
    def typical_frame(self):
        return sorted(self.frames.values(), key=len)[len(self.frames) // 2]

    async def listen(self, port, login):
        async with connect(
            f"ws://127.0.0.1:{port}{login.path}",
            additional_headers={"Cookie": login.cookie},
            open_timeout=TIMEOUT,
            close_timeout=1,
            ping_interval=None,
            compression=None,
            proxy=None,
        ) as socket:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    self.note(login, frame)

    def note(self, login, frame):
        self.last_frame_at = perf_counter()
        if login not in self.frames and self.is_it(login, frame):
            self.frames[login] = frame
            if len(self.frames) == len(self.logins):
                self.ended = self.last_frame_at
                self.all_heard.set()


@asynccontextmanager
async def connected(port, logins):
    """All connect at once. `connecting` is how long it took until the last had its first frame."""
    phones = Phones(logins)
    tasks = [asyncio.create_task(phones.listen(port, login)) for login in logins]
    try:
        phones.connecting = await phones.heard()
        yield phones
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
