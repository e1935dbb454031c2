"""PostgreSQL's advisory locks, which do for a shared database what lock files do for a folder.

A process holds all of its locks on one connection, so they nest, and end when it dies.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper

from campaign.hall.storage import databases
from campaign.rules.refusal import Refusal

TILTYARD = int.from_bytes(b"tilt")
COMMAND, IN_USE = 1, 2
WATCH_SECONDS = 1

_open: list[BaseDatabaseWrapper] = []


@contextmanager
def command() -> Iterator[None]:
    with _session() as session:
        _call(session, "pg_advisory_lock", COMMAND)
        try:
            yield
        finally:
            _call(session, "pg_advisory_unlock", COMMAND)


@contextmanager
def exclusive() -> Iterator[None]:
    with _session() as session:
        if not _call(session, "pg_try_advisory_lock", IN_USE):
            name = session.settings_dict["NAME"]
            raise Refusal(f"Another Tiltyard is using the database “{name}”. Stop it first.")
        try:
            yield
        finally:
            _call(session, "pg_advisory_unlock", IN_USE)


@contextmanager
def serving() -> Iterator[None]:
    with _session() as session:
        _call(session, "pg_advisory_lock_shared", IN_USE)
        released = threading.Event()
        watch = threading.Thread(target=_keep_shared, args=[session, released], daemon=True)
        watch.start()
        try:
            yield
        finally:
            released.set()
            watch.join()
            # If the connection has gone, so has the lock.
            with suppress(Error):
                _call(session, "pg_advisory_unlock_shared", IN_USE)


def _keep_shared(session: BaseDatabaseWrapper, released: threading.Event) -> None:
    """A restart of PostgreSQL forgets every lock, though the server that held one carries on."""
    while not released.wait(WATCH_SECONDS):
        if not session.is_usable():
            with suppress(Error):
                session.close()
                _call(session, "pg_advisory_lock_shared", IN_USE)


@contextmanager
def _session() -> Iterator[BaseDatabaseWrapper]:
    """Open for as long as any lock is held. They need not be released in order."""
    session = _open[0] if _open else databases.separate()
    session.inc_thread_sharing()
    _open.append(session)
    try:
        yield session
    finally:
        _open.pop()
        if not _open:
            session.close()


def _call(session: BaseDatabaseWrapper, function: str, lock: int) -> bool:
    with session.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [TILTYARD, lock])
        return bool(cursor.fetchone()[0])
