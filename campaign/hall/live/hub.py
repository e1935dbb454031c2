"""One for each server process: it hears that a campaign changed, and tells that process's sockets.

Each changed panel is rendered once, off the event loop, however many sockets show it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.layers import get_channel_layer

from campaign.hall.live import admission
from campaign.hall.live.admission import Identity, JoinRequest
from campaign.hall.live.renderer import PanelRenderer
from campaign.hall.live.room import Room, Watcher
from campaign.hall.live.state import CampaignState
from campaign.hall.turns import Priority, turns
from campaign.models import Campaign
from campaign.services import broadcast
from campaign.services.presence import phones
from campaign.services.snapshot import snapshot

T = TypeVar("T")

HEARTBEAT_SECONDS = 2
# While requests are waiting, so that one push tells of many.
REST_SECONDS = 0.3

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.requests: list[tuple[JoinRequest, asyncio.Future[Identity | None]]] = []
        self.channel = ""
        self.woken = asyncio.Event()
        self.tasks: list[asyncio.Task[None]] = []
        # One thread, so one database connection, kept open.
        self.thread = ThreadPoolExecutor(1, "hub")

    def identify(self, request: JoinRequest) -> Awaitable[Identity | None]:
        if not self.tasks:
            jobs = (
                self._listen,
                self._stay_in_group,
                self._tell_of_phones,
                self._keep_time,
                self._work,
            )
            self.tasks = [asyncio.create_task(_forever(job)) for job in jobs]
        answer: asyncio.Future[Identity | None] = asyncio.Future()
        self.requests.append((request, answer))
        self.woken.set()
        return answer

    def join(self, watcher: Watcher) -> None:
        campaign_id = watcher.campaign_id
        if campaign_id not in self.rooms:
            self.rooms[campaign_id] = Room(campaign_id)
        self.rooms[campaign_id].newcomers.add(watcher)
        self._wake(campaign_id)

    def leave(self, watcher: Watcher) -> None:
        if room := self.rooms.get(watcher.campaign_id):
            room.remove(watcher)
            if not (room.watchers or room.newcomers):
                del self.rooms[watcher.campaign_id]

    def renderer(self, campaign_id: int) -> PanelRenderer:
        """Safe to call from any thread."""
        room = self.rooms.get(campaign_id)
        return room.renderer if room else PanelRenderer(campaign_id)

    def state(self, campaign: Campaign) -> CampaignState:
        """So that a page shares what the screens have read. Call it in the page's snapshot.

        Every other page and panel has the same objects, so change none of them.
        """
        with self.renderer(campaign.pk).as_of(campaign) as state:
            return state

    def beat(self) -> None:
        """Each beat reads the revision afresh, which heals any broadcast that was lost."""
        for campaign_id, room in self.rooms.items():
            room.owes_beat = True
            self._wake(campaign_id)

    def _wake(self, campaign_id: int) -> None:
        if room := self.rooms.get(campaign_id):
            room.is_due = True
            self.woken.set()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        self.channel = self.channel or await layer.new_channel()
        await layer.group_add(broadcast.GROUP, self.channel)
        message = await layer.receive(self.channel)
        if message["type"] == "changed":
            self._wake(message["campaign"])
        elif message["from"] != self.channel:
            phones.note_elsewhere(message["players"])

    async def _stay_in_group(self) -> None:
        """Membership expires after a day, and an idle hall hears nothing that would renew it."""
        await asyncio.sleep(HEARTBEAT_SECONDS)
        layer = get_channel_layer()
        assert layer is not None
        if self.channel:
            await layer.group_add(broadcast.GROUP, self.channel)

    async def _tell_of_phones(self) -> None:
        """Control may be on one server process, and a rider's phone on another."""
        await asyncio.sleep(HEARTBEAT_SECONDS)
        layer = get_channel_layer()
        assert layer is not None
        if players := list(phones.here_just_now()):
            message = {"type": "phones", "from": self.channel, "players": players}
            await layer.group_send(broadcast.GROUP, message)

    async def _keep_time(self) -> None:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        self.beat()

    async def _work(self) -> None:
        await self.woken.wait()
        self.woken.clear()
        async with turns.take(Priority.PUSH):
            if self.requests:
                await self._answer_requests()
            for room in [room for room in self.rooms.values() if room.is_due]:
                await self._refresh(room)
            is_crowded = turns.is_crowded
        if is_crowded:
            await asyncio.sleep(REST_SECONDS)

    async def _answer_requests(self) -> None:
        batch, self.requests = self.requests, []
        try:
            answers = await self._read(
                lambda: admission.identify([request for request, _ in batch])
            )
        except Exception as error:
            for _, waiting in batch:
                if not waiting.done():
                    waiting.set_exception(error)
            return
        for (_, waiting), answer in zip(batch, answers, strict=True):
            if not waiting.done():
                waiting.set_result(answer)
        # Let them join, so that one update greets them all.
        await asyncio.sleep(0)

    async def _refresh(self, room: Room) -> None:
        room.is_due = False
        arrived, request = room.next_request()
        try:
            await room.push(await self._read(lambda: room.renderer.prepare(request)), arrived)
        except Exception:
            # No beat goes out, so the room's screens say that they are not current.
            room.newcomers |= arrived & room.watchers
            logger.exception(
                "Could not refresh the screens of campaign %s", room.renderer.campaign_id
            )

    async def _read(self, read: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, snapshot()(read))


async def _forever(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            logger.error("The hub will try again: %r", error)
            await asyncio.sleep(1)


hub = Hub()
