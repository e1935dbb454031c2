"""Where the data is, and who may change the shape of it.

The locks are the operating system's or PostgreSQL's, so they end with their process however it
dies.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from campaign.hall.services import advisory
from campaign.rules.refusal import Refusal


def has_database() -> bool:
    """False on PostgreSQL, where the folder holds only backups and the secret key."""
    return str(settings.DATABASES["default"]["ENGINE"]) == "django.db.backends.sqlite3"


def database() -> Path:
    """SQLite's file."""
    return Path(str(settings.DATABASES["default"]["NAME"]))


def whereabouts() -> str:
    """Of the data, for a sentence."""
    if has_database():
        return str(database().parent)
    return f"the PostgreSQL database “{settings.DATABASES['default']['NAME']}”"


def claim() -> AbstractContextManager[None]:
    """Held while serving. Several servers may share PostgreSQL, but not a SQLite file."""
    return _keep_others_out() if has_database() else advisory.shared()


def sole_claim() -> AbstractContextManager[None]:
    """Held while migrating or restoring. Refused, not queued, if another process is serving."""
    return _keep_others_out() if has_database() else advisory.alone()


def turn() -> AbstractContextManager[object]:
    """Commands queue here, so that one started during a migration or restore sees its result."""
    _make()
    return _lock("upgrade.lock") if has_database() else advisory.turn()


@contextmanager
def _keep_others_out() -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(_lock("server.lock").acquire(timeout=0))
        except Timeout:
            raise Refusal(
                f"Another Tiltyard is using the data folder {settings.DATA_DIR}. Stop it first."
            ) from None
        yield


def _lock(name: str) -> BaseFileLock:
    _make()
    # One object a path, so that `serve` can migrate under the claim that it already holds.
    return FileLock(settings.DATA_DIR / name, is_singleton=True)


def _make() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
