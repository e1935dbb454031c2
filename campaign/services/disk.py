"""File operations that take more than the usual call on Windows or macOS."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed


@retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_fixed(0.1),
    stop=stop_after_attempt(20),
    reraise=True,
)
def rename(source: Path, target: Path) -> None:
    """Replaces the target. Windows refuses for as long as a virus scanner has either one open."""
    source.replace(target)


def flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl  # noqa: PLC0415 - Windows has none

        # There fsync stops at the drive's own cache. A network share can go no further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
