"""One campaign's sockets in this process, and what they were last sent."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from campaign.hall.live.admission import Credentials
from campaign.hall.live.renderer import PanelRenderer, RenderRequest, Update
from campaign.hall.live.rendering import PanelId

Send = Callable[[dict[str, Any]], Awaitable[None]]

SIGNED_OUT = 4403
SENDS_BETWEEN_YIELDS = 100


@dataclass(eq=False)
class Watcher:
    addresses: list[PanelId]
    credentials: Credentials
    # Wants to hear of every revision at once, in order to fetch its page again.
    follows: bool
    send: Send


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.reader = PanelRenderer(campaign_id)
        self.watchers: set[Watcher] = set()
        self.newcomers: set[Watcher] = set()
        self.watching: dict[PanelId, set[Watcher]] = defaultdict(set)
        self.html: dict[PanelId, str] = {}
        self.revision = 0
        self.is_due = False
        self.owes_beat = False

    def take_stock(self) -> tuple[set[Watcher], RenderRequest]:
        """Whoever arrives after this waits for the next update."""
        arrived, self.newcomers = self.newcomers, set()
        self.watchers |= arrived
        missing = set()
        for watcher in arrived:
            for address in watcher.addresses:
                self.watching[address].add(watcher)
                if address not in self.html:
                    missing.add(address)
        present = [watcher.credentials for watcher in self.watchers]
        return arrived, RenderRequest(self.revision, set(self.html), missing, present)

    def remove(self, watcher: Watcher) -> None:
        self.newcomers.discard(watcher)
        self.watchers.discard(watcher)
        for address in watcher.addresses:
            self.watching[address].discard(watcher)
            if not self.watching[address]:
                del self.watching[address]
                self.html.pop(address, None)

    async def push(self, update: Update, arrived: set[Watcher]) -> None:
        for watcher in [w for w in self.watchers if w.credentials in update.lapsed]:
            self.remove(watcher)
            with suppress(Exception):
                await watcher.send({"type": "websocket.close", "code": SIGNED_OUT})
        beat = json.dumps({"revision": update.revision, "now": round(time.time() * 1000)})
        for count, (watcher, frames) in enumerate(self._frames(update, arrived).items(), 1):
            try:
                await watcher.send({"type": "websocket.send", "text": f"{beat}\n{frames}"})
            except Exception:
                # Hearing no more beats, its screen will say that it is not current, and reconnect.
                self.remove(watcher)
            if count % SENDS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)

    def _frames(self, update: Update, arrived: set[Watcher]) -> dict[Watcher, str]:
        frames: dict[Watcher, str] = defaultdict(str)
        for address, html in update.drawn.items():
            if address in self.watching and html != self.html.get(address):
                self.html[address] = html
                frame = str(address.frame(html, update.revision))
                for watcher in self.watching[address]:
                    frames[watcher] += frame
        for watcher in arrived & self.watchers:
            whole = (a.frame(self.html[a], update.revision) for a in watcher.addresses)
            frames[watcher] = "".join(whole)
        has_moved = update.revision != self.revision
        for watcher in self.watchers:
            if self.owes_beat or (has_moved and watcher.follows):
                frames.setdefault(watcher, "")
        self.revision, self.owes_beat = update.revision, False
        return frames
