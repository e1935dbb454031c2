"""Poor Wi-Fi: a proxy on loopback that can lose a post or its answer, delay it, or go down."""

import asyncio
import threading
from collections import Counter
from contextlib import suppress
from enum import Enum, auto

DELAY_SECONDS = 0.8


class Fate(Enum):
    ARRIVES = auto()
    DELAYED = auto()
    REQUEST_LOST = auto()
    ANSWER_LOST = auto()


class Wifi:
    def __init__(self, server_port):
        self.server_port = server_port
        # Each post's. A browser may itself send one again at once, so a fate lasts until changed.
        self.fate = lambda: Fate.ARRIVES
        self.met = Counter()
        self.is_down = False
        self.refuses_sockets = False
        self.lines = set()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)

    def __enter__(self):
        self.thread.start()
        self.listener = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self.listener.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *error):
        self.cut()
        self._run(self._close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def every_post(self, fate):
        self.fate = lambda: fate

    def cut(self):
        self.is_down = True
        self._run(self._hang_up())

    def mend(self):
        self.is_down = False
        self.every_post(Fate.ARRIVES)

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self.loop).result()

    async def _hang_up(self):
        for line in list(self.lines):
            line.transport.abort()

    async def _close(self):
        self.listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        lines, loses_answer = {to_browser}, asyncio.Event()
        self.lines.add(to_browser)
        with suppress(OSError):
            if not self.is_down:
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self.server_port
                )
                lines.add(to_server)
                carrying = [
                    asyncio.create_task(self._carry_up(from_browser, to_server, loses_answer)),
                    asyncio.create_task(self._carry_down(from_server, to_browser, loses_answer)),
                ]
                await asyncio.wait(carrying, return_when=asyncio.FIRST_COMPLETED)
                for task in carrying:
                    task.cancel()
                await asyncio.gather(*carrying, return_exceptions=True)
        self.lines.remove(to_browser)
        for line in lines:
            line.close()

    async def _carry_up(self, reader, writer, loses_answer):
        while data := await reader.read(2**16):
            if self.refuses_sockets and b"Upgrade: websocket" in data:
                return
            if data.startswith(b"POST "):
                self.met[fate := self.fate()] += 1
                if fate is Fate.REQUEST_LOST:
                    return
                if fate is Fate.ANSWER_LOST:
                    loses_answer.set()
                if fate is Fate.DELAYED:
                    await asyncio.sleep(DELAY_SECONDS)
            writer.write(data)

    async def _carry_down(self, reader, writer, loses_answer):
        while (data := await reader.read(2**16)) and not loses_answer.is_set():
            writer.write(data)
