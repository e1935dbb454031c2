"""Daphne, with the limits that a full hall on one laptop needs. docs/limits.md lists them.

Importing this installs Twisted's reactor, so only `serve` does.
"""

import gc
import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.task import LoopingCall
from twisted.web.http import HTTPChannel

from campaign.hall.server import stopping, time_mark
from campaign.rules.refusal import Refusal
from campaign.services import steady_time

if sys.platform != "win32":
    import resource

BACKLOG = 2048
# The most that every macOS allows, even where its hard limit reads "unlimited".
OPEN_FILES = 10_240
# Windows' select() watches 512 sockets, and one more ends the process. The rest are the laptop's.
WINDOWS_CONNECTIONS = 450

HANDSHAKE_SECONDS = 60
IDLE_SECONDS = 15
# Until then, an idle connection may be about to ask for a page's next file.
SETTLING_SECONDS = 1
SLOW_DOWNLOAD_SECONDS = 120
STOPPING_SECONDS = 2
NEVER = -1
# A tap lets go of the interpreter at every query. Python's usual wait to have it back is 5 ms.
SWITCH_SECONDS = 0.0005
# A closed socket leaves cycles in the oldest generation. At Python's 10 and 10, 100 MB pile up.
COLLECT_AFTER = (20_000, 1, 1)

MAX_ADDRESS_BYTES = 16_000
MAX_BODY_BYTES = 16 * 2**20
MAX_BACKUP_BYTES = 256 * 2**20
RESTORING = b"/backups/restore"
MAX_INCOMING_BYTES = 2**10
MAX_UNSENT = 256 * 2**10
# Left alone, the kernel's own queue for a socket grows to megabytes.
KERNEL_BUFFER = 64 * 2**10

logger = logging.getLogger(__name__)


class ConnectionCap:
    """Counts the open connections, pages and sockets alike, and keeps them within a cap."""

    def __init__(self, cap: int | None) -> None:
        self.cap = cap
        self.open: set[object] = set()
        # Those kept alive with no request under way, and since when. The longest idle is first.
        self.idle: dict[Any, float] = {}
        self.has_warned = False

    def admit(self, transport: Any) -> bool:
        is_full = self.cap is not None and len(self.open) >= self.cap and not self._close_one_idle()
        # The laptop calls from the address that it called, whichever of its own that was.
        if is_full and transport.getPeer().host != transport.getHost().host:
            if not self.has_warned:
                self.has_warned = True
                logger.error(
                    "Phones are being turned away: %s connections are open. This machine can "
                    "still connect, and Control can act for any player.",
                    len(self.open),
                )
            return False
        self.open.add(transport)
        return True

    def leave(self, transport: object) -> None:
        self.open.discard(transport)
        self.idle.pop(transport, None)

    def _close_one_idle(self) -> bool:
        """Its browser opens another when it needs one."""
        for transport, since in self.idle.items():
            if time.monotonic() - since < SETTLING_SECONDS:
                break
            # Unless the end of a download is still waiting to be sent.
            if not transport.dataBuffer:
                self.leave(transport)
                transport.abortConnection()
                return True
        return False


class PageConnection(HTTPChannel):
    """Every connection begins as one of these. A socket's is then handed to SocketConnection."""

    factory: Any
    transport: Any
    _path: Any
    # An answer that is still being sent when the connection falls idle has this much longer.
    abortTimeout = SLOW_DOWNLOAD_SECONDS
    # Room for the longest address twice, since a page's is sent as the referrer of the next.
    totalHeadersSize = 3 * MAX_ADDRESS_BYTES
    is_refused = False

    def connectionMade(self) -> None:
        if self.factory.server.connection_cap.admit(self.transport):
            super().connectionMade()  # type: ignore[no-untyped-call]
            # Browsers open spares, which they may never use.
            self._note_idle()
        else:
            self.transport.abortConnection()

    def connectionLost(self, reason: Any = None) -> None:
        self.factory.server.connection_cap.leave(self.transport)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        self.factory.server.connection_cap.idle.pop(self.transport, None)
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self._note_idle()
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def _note_idle(self) -> None:
        if self.transport in (cap := self.factory.server.connection_cap).open:
            cap.idle[self.transport] = time.monotonic()

    def lineLengthExceeded(self, line: bytes) -> None:
        if not self.is_refused:
            self._refuse(
                HTTPStatus.REQUEST_URI_TOO_LONG,
                f"An address is at most {MAX_ADDRESS_BYTES // 1000} kB, and that one is longer.",
            )
        self.setRawMode()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        """Daphne takes in a whole body before Django sees the request, so it is judged here."""
        if self.length is None:
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "A request must state its length.")
        elif self.length > (most := self._largest_body()):
            self._refuse(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"That is over {most // 2**20} MB. Nothing was recorded.",
            )
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def _largest_body(self) -> int:
        """Nobody has been asked who they are yet, so only the laptop itself may send much."""
        is_the_laptop = self.transport.getPeer().host == self.transport.getHost().host
        may_be_large = self._path == RESTORING and is_the_laptop and not settings.HOSTED
        return MAX_BACKUP_BYTES if may_be_large else MAX_BODY_BYTES

    def rawDataReceived(self, data: bytes) -> None:
        # Thrown away, not cut off: a browser reads no answer until it has finished sending.
        if not self.is_refused:
            super().rawDataReceived(data)

    def resetTimeout(self) -> None:
        if not self.is_refused:
            super().resetTimeout()  # type: ignore[no-untyped-call]

    def _refuse(self, status: HTTPStatus, sentence: str) -> None:
        self.is_refused = True
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(sentence)}\r\n\r\n"
            f"{sentence}".encode("ascii")
        )


class SocketConnection(WebSocketProtocol):  # type: ignore[misc]
    """Dropped if it falls far behind. It loses nothing: on connecting it is sent all afresh."""

    # Bytes queued since Twisted's 64 kB buffer filled. None while the phone is keeping up.
    unsent: int | None = None
    has_queued = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        # Twisted tells its producer when the buffer fills and empties. So far that was the page.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def connectionLost(self, reason: Any) -> None:
        self.factory.server_class.connection_cap.leave(self.transport)
        super().connectionLost(reason)

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > MAX_INCOMING_BYTES:
            self.dropConnection(abort=True)

    def pauseProducing(self) -> None:
        self.unsent = self.unsent or 0

    def resumeProducing(self) -> None:
        self.unsent = None

    stopProducing = resumeProducing

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Straight to the kernel, since Twisted's queue costs more than the sending does.

        Once anything has had to queue, all that follows does too, to keep its order.
        """
        if self.transport.connected and not self.has_queued:
            sent = self.transport.writeSomeData(data)
            if sent == len(data):
                return
            self.has_queued, data = True, data[sent if isinstance(sent, int) else 0 :]
        if self.unsent is not None:
            self.unsent += len(data)
            if self.unsent > MAX_UNSENT:
                self.dropConnection(abort=True)
                return
        super().sendData(data, *args, **kwargs)


class HallServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        self.connection_cap = ConnectionCap(_connection_cap())
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={host}:backlog={BACKLOG}"],
            websocket_timeout=NEVER,
            # Two clocks run on a handshake: Autobahn's and Daphne's own.
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            # None, since this one would also stop what we send. SocketConnection has its own.
            websocket_max_message_size=0,
            ready_callable=ready,
        )

    def run(self) -> None:
        # A full collection walks every socket and all of Django, and would land inside taps.
        gc.freeze()
        gc.set_threshold(*COLLECT_AFTER)
        _allow_open_files()
        _keep_steady_time()
        sys.setswitchinterval(SWITCH_SECONDS)
        reactor.addSystemEventTrigger("before", "shutdown", _exit_soon)  # type: ignore[arg-type]
        stopping.stop_soon = _stop_soon
        super().run()

    def listen_success(self, port: Any) -> None:
        # Daphne has made its factories by now, and has not yet accepted anyone.
        self.http_factory.protocol = PageConnection
        self.http_factory.timeOut = IDLE_SECONDS
        self.ws_factory.protocol = SocketConnection
        super().listen_success(port)


def _stop_soon() -> None:
    """Once the page that says so has been sent."""
    reactor.callFromThread(reactor.callLater, 1, reactor.stop)  # type: ignore[misc]


def _exit_soon() -> None:
    """Whatever has not finished by then is dropped. An action is recorded whole or not at all."""
    timer = threading.Timer(STOPPING_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


def _keep_steady_time() -> None:
    """Twisted's timers go by the laptop's clock, and would all stall if that were put back."""
    reactor.seconds = steady_time.timestamp  # type: ignore[method-assign, misc]
    LoopingCall(time_mark.save).start(time_mark.SAVE_SECONDS)


def _connection_cap() -> int | None:
    if not (asked := os.environ.get("TILTYARD_MAX_CONNECTIONS", "").strip()):
        return WINDOWS_CONNECTIONS if sys.platform == "win32" else None
    if not asked.isdecimal() or int(asked) < 1:
        raise Refusal(f"TILTYARD_MAX_CONNECTIONS is a whole number from 1 up, not “{asked}”.")
    return min(int(asked), WINDOWS_CONNECTIONS) if sys.platform == "win32" else int(asked)


def _allow_open_files() -> None:
    """Each connection is an open file, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            # A small game is still better served than refused.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
