"""One for each server process: it hears that a campaign changed, and tells that process's sockets.

Each changed panel is rendered once, off the event loop, however many sockets show it.
"""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from channels.layers import get_channel_layer

from campaign.hall.live import updates
from campaign.hall.live.drawing import Address
from campaign.hall.live.updates import Credentials
from campaign.services import notices

HEARTBEAT_SECONDS = 2
SENDS_BETWEEN_YIELDS = 50

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    addresses: list[Address]
    credentials: Credentials
    # Wants to hear of every revision at once, in order to fetch its page again.
    follows: bool
    send: Callable[[str], Awaitable[None]]
    dismiss: Callable[[], Awaitable[None]]
    is_new: bool = True


@dataclass
class Room:
    """One campaign's watchers, and what they were last sent."""

    watchers: set[Watcher] = field(default_factory=set)
    html: dict[Address, str] = field(default_factory=dict)
    revision: int = 0
    is_due: bool = False
    owes_beat: bool = False


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.woken = asyncio.Event()
        self.tasks: list[asyncio.Task[None]] = []
        # One thread, so one database connection, kept open.
        self.reader = ThreadPoolExecutor(1, "hub")

    def join(self, campaign_id: int, watcher: Watcher) -> None:
        if not self.tasks:
            jobs = (self._listen, self._beat, self._tell)
            self.tasks = [asyncio.create_task(_forever(job)) for job in jobs]
        self.rooms.setdefault(campaign_id, Room()).watchers.add(watcher)
        self._wake(campaign_id)

    def leave(self, campaign_id: int, watcher: Watcher) -> None:
        if room := self.rooms.get(campaign_id):
            room.watchers.discard(watcher)
            if not room.watchers:
                del self.rooms[campaign_id]

    def _wake(self, campaign_id: int) -> None:
        if room := self.rooms.get(campaign_id):
            room.is_due = True
            self.woken.set()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(notices.GROUP, channel)
        while True:
            self._wake((await layer.receive(channel))["campaign"])
            # Membership of a group expires unless it is renewed.
            await layer.group_add(notices.GROUP, channel)

    async def _beat(self) -> None:
        """Each beat reads the revision afresh, which heals any notice that was lost."""
        await asyncio.sleep(HEARTBEAT_SECONDS)
        for campaign_id, room in self.rooms.items():
            room.owes_beat = True
            self._wake(campaign_id)

    async def _tell(self) -> None:
        await self.woken.wait()
        self.woken.clear()
        for campaign_id, room in list(self.rooms.items()):
            if room.is_due:
                room.is_due = False
                try:
                    await self._refresh(campaign_id, room)
                except Exception:
                    # No beat goes out, so its screens say that they are not current.
                    logger.exception("Could not refresh the screens of campaign %s", campaign_id)

    async def _refresh(self, campaign_id: int, room: Room) -> None:
        watchers = list(room.watchers)
        wanted = {address for watcher in watchers for address in watcher.addresses}
        held = {address: html for address, html in room.html.items() if address in wanted}
        update = await asyncio.get_running_loop().run_in_executor(
            self.reader,
            updates.prepare,
            campaign_id,
            room.revision,
            held.keys(),
            wanted - held.keys(),
            {watcher.credentials for watcher in watchers},
        )
        changed = {address for address, html in update.drawn.items() if html != held.get(address)}
        has_moved, owes_beat = update.revision != room.revision, room.owes_beat
        room.html, room.revision, room.owes_beat = held | update.drawn, update.revision, False

        beat = json.dumps({"revision": room.revision, "now": round(time.time() * 1000)})
        for count, watcher in enumerate(watchers, 1):
            if watcher.credentials in update.lapsed:
                self.leave(campaign_id, watcher)
                await watcher.dismiss()
                continue
            due = [a for a in watcher.addresses if watcher.is_new or a in changed]
            if due or watcher.is_new or owes_beat or (has_moved and watcher.follows):
                frames = (address.frame(room.html[address], room.revision) for address in due)
                await watcher.send(f"{beat}\n{''.join(frames)}")
            watcher.is_new = False
            if count % SENDS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)


async def _forever(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("The hub will try again")
            await asyncio.sleep(1)


hub = Hub()
