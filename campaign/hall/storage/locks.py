"""Who may change the shape of the data.

The locks are the operating system's or PostgreSQL's, so they end with their process however it
dies.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from campaign.hall.storage import advisory, location
from campaign.rules.refusal import Refusal


def serving() -> AbstractContextManager[None]:
    """Held while serving. Several servers may share PostgreSQL, but not a SQLite file."""
    return _keep_others_out() if location.has_database() else advisory.serving()


def exclusive() -> AbstractContextManager[None]:
    """Held while migrating or restoring. Refused, not queued, if another process is serving."""
    return _keep_others_out() if location.has_database() else advisory.exclusive()


def command() -> AbstractContextManager[object]:
    """Commands queue here, so that one started during a migration or restore sees its result."""
    _make_data_folder()
    return _file_lock("upgrade.lock") if location.has_database() else advisory.command()


@contextmanager
def _keep_others_out() -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(_file_lock("server.lock").acquire(timeout=0))
        except Timeout:
            raise Refusal(
                f"Another Tiltyard is using the data folder {settings.DATA_DIR}. Stop it first."
            ) from None
        yield


def _file_lock(name: str) -> BaseFileLock:
    _make_data_folder()
    # One object a path, so that `serve` can migrate under the lock that it already holds.
    return FileLock(settings.DATA_DIR / name, is_singleton=True)


def _make_data_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
