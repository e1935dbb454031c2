"""The version in every static file's address, which lets a browser keep them for good."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def version_of(static: Path) -> str:
    """One for them all, so that a module's relative imports carry it too."""
    digest = hashlib.sha256(version("django-htmx").encode())
    for file in sorted(path for path in static.rglob("*") if path.is_file()):
        digest.update(file.relative_to(static).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]
