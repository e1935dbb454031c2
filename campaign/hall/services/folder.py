"""The data folder, and who may change the shape of what is in it.

The locks are the operating system's, so they end with their process however it dies.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from campaign.rules.refusal import Refusal


def database() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


@contextmanager
def claim() -> Iterator[None]:
    """Held while serving, migrating or restoring. A second process is refused, not queued."""
    with ExitStack() as held:
        try:
            held.enter_context(_lock("server.lock").acquire(timeout=0))
        except Timeout:
            raise Refusal(
                f"Another Tiltyard is using the data folder {settings.DATA_DIR}. Stop it first."
            ) from None
        yield


def turn() -> BaseFileLock:
    """Commands queue here, so that one started during a migration or restore sees its result."""
    return _lock("upgrade.lock")


def _lock(name: str) -> BaseFileLock:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    # One object a path, so that `serve` can migrate under the claim that it already holds.
    return FileLock(settings.DATA_DIR / name, is_singleton=True)
