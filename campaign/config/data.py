"""The data folder. Nothing here runs on import, so reading the settings writes nothing."""

import os
import secrets
import sys
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock

STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/tiltyard"


def folder() -> Path:
    if chosen := os.environ.get("TILTYARD_DATA"):
        return Path(chosen).expanduser().absolute()
    usual = platformdirs.user_data_path("tiltyard", False)
    return _on_windows(usual) if sys.platform == "win32" else usual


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


def _on_windows(in_app_data: Path) -> Path:
    """Outside AppData, unless an earlier release left its data there.

    What the Microsoft Store's Python writes to AppData goes to a private folder, which is not
    where it says, and is deleted with that Python.
    """
    real = Path.home() / "tiltyard-data"
    private = sorted(in_app_data.parent.glob(STORE_FOLDERS), key=os.path.getmtime, reverse=True)
    return next(filter(Path.is_dir, [real, in_app_data.resolve(), *private]), real)


def _read(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
