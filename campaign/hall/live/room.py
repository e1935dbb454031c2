"""One campaign's sockets in this process, and what they were last sent."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from channels.generic.websocket import AsyncWebsocketConsumer

from campaign.hall.live import rendering
from campaign.hall.live.admission import Credentials
from campaign.hall.live.renderer import PanelRenderer, RenderRequest, Update
from campaign.hall.live.rendering import PanelId
from campaign.services.presence import onlookers, phones

SIGNED_OUT = 4403
SENDS_BETWEEN_YIELDS = 100


@dataclass(eq=False)
class Watcher:
    """One socket, and what it has been let in to see."""

    socket: AsyncWebsocketConsumer
    campaign_id: int
    panel_ids: list[PanelId]
    credentials: Credentials
    # A program that wants to hear of every revision at once (docs/reference.md).
    follows: bool


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.renderer = PanelRenderer(campaign_id)
        self.watchers: set[Watcher] = set()
        self.newcomers: set[Watcher] = set()
        self.watching: dict[PanelId, set[Watcher]] = defaultdict(set)
        self.html: dict[PanelId, str] = {}
        self.era, self.revision = "", 0
        self.is_due = False
        self.owes_beat = False

    def next_request(self) -> tuple[set[Watcher], RenderRequest]:
        """Whoever arrives after this waits for the next update."""
        arrived, self.newcomers = self.newcomers, set()
        self.watchers |= arrived
        missing = set()
        for watcher in arrived:
            for panel_id in watcher.panel_ids:
                self.watching[panel_id].add(watcher)
                if panel_id not in self.html:
                    missing.add(panel_id)
        present = [watcher.credentials for watcher in self.watchers]
        onlookers.note(self.renderer.campaign_id)
        phones.note(rendering.players_of(self.watching if self.owes_beat else missing))
        request = RenderRequest(
            self.era, self.revision, set(self.html), missing, present, self.owes_beat
        )
        return arrived, request

    def remove(self, watcher: Watcher) -> None:
        self.newcomers.discard(watcher)
        self.watchers.discard(watcher)
        for panel_id in watcher.panel_ids:
            self.watching[panel_id].discard(watcher)
            if not self.watching[panel_id]:
                del self.watching[panel_id]
                self.html.pop(panel_id, None)

    async def push(self, update: Update, arrived: set[Watcher]) -> None:
        for watcher in [w for w in self.watchers if w.credentials in update.lapsed]:
            self.remove(watcher)
            with suppress(Exception):
                await watcher.socket.close(SIGNED_OUT)
        beat = rendering.beat(update.era, update.revision)
        for count, (watcher, frames) in enumerate(self._frames(update, arrived).items(), 1):
            try:
                await watcher.socket.send(f"{beat}\n{frames}")
            except Exception:
                # Hearing no more beats, its screen will say that it is not current, and reconnect.
                self.remove(watcher)
            if count % SENDS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)

    def _frames(self, update: Update, arrived: set[Watcher]) -> dict[Watcher, str]:
        frames: dict[Watcher, str] = defaultdict(str)
        for panel_id, html in update.drawn.items():
            if panel_id in self.watching and html != self.html.get(panel_id):
                self.html[panel_id] = html
                frame = str(panel_id.frame(html, update.revision))
                for watcher in self.watching[panel_id]:
                    frames[watcher] += frame
        for watcher in arrived & self.watchers:
            whole = (a.frame(self.html[a], update.revision) for a in watcher.panel_ids)
            frames[watcher] = "".join(whole)
        has_moved = (update.era, update.revision) != (self.era, self.revision)
        for watcher in self.watchers:
            if self.owes_beat or (has_moved and watcher.follows):
                frames.setdefault(watcher, "")
        self.era, self.revision, self.owes_beat = update.era, update.revision, False
        return frames
