"""The data folder. Nothing here runs on import, so reading the settings writes nothing."""

import os
import secrets
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock


def folder() -> Path:
    chosen = os.environ.get("TILTYARD_DATA") or platformdirs.user_data_dir("tiltyard", False)
    return Path(chosen).expanduser().absolute()


@cache
def secret_key(data: Path) -> str:
    path = data / "secret-key"
    if not _read(path):
        # Servers that share the folder may start together, and must end up with the same key.
        with FileLock(data / "secret-key.lock"):
            if not _read(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
    return _read(path)


def _read(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
