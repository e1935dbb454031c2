"""The data folder. Nothing here runs on import, so reading the settings writes nothing."""

import os
import secrets
from functools import cache
from pathlib import Path

import platformdirs


def folder() -> Path:
    chosen = os.environ.get("TILTYARD_DATA") or platformdirs.user_data_dir("tiltyard", False)
    return Path(chosen).expanduser().absolute()


@cache
def secret_key(data: Path) -> str:
    path = data / "secret-key"
    if not path.exists() or not path.read_text().strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
