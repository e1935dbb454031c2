"""The settings that differ beyond one laptop: PostgreSQL, Redis, and a proxy in front."""

import logging
import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from campaign.config import sqlite

# For each process. Requests beyond this many wait their turn.
POOLED_CONNECTIONS = 10
LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]


class Misconfigured(Exception):
    """Not ImproperlyConfigured, which Django swallows while it looks for a command."""


class OneLine(logging.Filter):
    """Logs an exception as its message, without the traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            record.msg, record.args = "%s: %s", (record.name, record.exc_info[1])
            record.exc_info = None
        return True


def database(url: str, data: Path) -> dict[str, Any]:
    return _postgresql(url) if url else _sqlite(data)


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _require_extra("REDIS_URL", "channels_redis")
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise Misconfigured("REDIS_URL must look like redis://HOST:PORT.")
    # Without the health check, a subscriber would never notice that Redis's machine had gone.
    host = {"address": url, "health_check_interval": 10, "socket_connect_timeout": 2}
    # Not the core layer, which drops idle sockets under redis-py 8.
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [host], "prefix": "tiltyard"},
    }


def address(url: str) -> str:
    scheme, slashes, rest = url.strip().rstrip("/").partition("://")
    return f"{scheme.lower()}://{rest}" if slashes else scheme


def behind_proxy(url: str) -> bool:
    """Tiltyard itself speaks only http, so an https address is a proxy's."""
    is_https = url.startswith("https://")
    is_behind = switch("TILTYARD_BEHIND_PROXY", default=is_https)
    if is_https and not is_behind:
        raise Misconfigured(
            "TILTYARD_URL is an https address, which only a proxy can serve. "
            "Set TILTYARD_BEHIND_PROXY=1, or leave it unset."
        )
    return is_behind


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "false", "no", "1", "true", "yes"):
        raise Misconfigured(f"{name} must be 1 or 0.")
    return value in ("1", "true", "yes") if value else default


def allowed_hosts(url: str, behind_proxy: bool) -> list[str]:
    """Loopback is always among them, for health checks."""
    if named := os.environ.get("TILTYARD_ALLOWED_HOSTS", "").replace(",", " ").split():
        return [*named, *LOOPBACK]
    if not behind_proxy:
        # The hall's router picks the laptop's address. Sockets compare Origin with Host instead.
        return ["*"]
    if not url.startswith(("http://", "https://")) or not (host := urlsplit(url).hostname):
        raise Misconfigured("Behind a proxy, set TILTYARD_URL to an address like https://HOST.")
    return [host, *LOOPBACK]


def _sqlite(data: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data / "tiltyard.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "factory": sqlite.Connection,
            # Writers queue at BEGIN, and an acknowledged action survives a power cut.
            # On macOS that takes fullfsync, which other systems ignore.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Python keeps 128, and a round of play uses several times as many.
            "cached_statements": 1024,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    _require_extra("DATABASE_URL", "dj_database_url", "psycopg", "psycopg_pool")
    # The address is not quoted back, since it may hold a password.
    unreadable = Misconfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
    try:
        parsed: dict[str, Any] = import_module("dj_database_url").parse(url)
    except ValueError:
        raise unreadable from None
    if parsed["ENGINE"] != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise unreadable
    # Giving up on reconnecting soon lets the next request try, instead of waiting out a backoff.
    pool = {"min_size": 1, "max_size": POOLED_CONNECTIONS, "timeout": 60, "reconnect_timeout": 3}
    options = {"connect_timeout": 10, **parsed.get("OPTIONS", {}), "pool": pool}
    return parsed | {"ENGINE": "campaign.config.postgresql", "OPTIONS": options}


def _require_extra(variable: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise Misconfigured(
            f"{variable} is set, but Tiltyard was installed without its “hosting” extra. "
            f"Install “tiltyard[hosting]”, or unset {variable}."
        )
