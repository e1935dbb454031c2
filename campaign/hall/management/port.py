"""Whether a server can have a port to itself, and which it last had."""

import errno
import os
import socket
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from tenacity import Retrying, stop_after_delay, wait_fixed

from campaign.services import network

USUAL_PORT = 8000
PORTS_TRIED = 20


def own_address(host: str) -> str:
    """Where this machine's browser finds a server that listens on that host."""
    return "127.0.0.1" if host == network.EVERY_INTERFACE else host


def require_free(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        # Windows and macOS let us have every interface while another program has loopback.
        # That program would then be sent Control's link.
        for address in {host, own_address(host)}:
            _bind(address, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is busy. Is Tiltyard already running? "
                f"If not, try: tiltyard serve --port {port % 65535 + 1}"
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def first_free(host: str) -> int:
    """The last one served if it can be, since that is the one on the printed cards."""
    last = last_served()
    for port in range(last, min(last + PORTS_TRIED, 65536)):
        with suppress(CommandError):
            require_free(host, port)
            return port
    require_free(host, last)
    return last


def wait_for(host: str, port: int) -> None:
    """A server that has only just been started may not be listening yet."""
    try:
        for attempt in Retrying(stop=stop_after_delay(60), wait=wait_fixed(0.2), reraise=True):
            with attempt:
                socket.create_connection((own_address(host), port), timeout=5).close()
    except OSError as error:
        raise CommandError(
            "Another Tiltyard is using the data, but does not answer. Close its window, "
            "or restart the laptop."
        ) from error


def note_served(port: int) -> None:
    # A full disk must not stop the server.
    with suppress(OSError):
        _record().write_text(str(port))


def last_served() -> int:
    try:
        return int(_record().read_text())
    except (OSError, ValueError):
        return USUAL_PORT


def _record() -> Path:
    return settings.DATA_DIR / "last-port"


def _bind(address: str, port: int) -> None:
    with socket.socket() as trial:
        # As Twisted does. On Windows the same option would let two servers share the port.
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        trial.bind((address, port))
