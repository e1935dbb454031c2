"""Our files hold every code and secret, so only their owner may read them."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from campaign.hall.storage import location
from campaign.hall.storage.backups import copying, folders, retention


def close_to_others() -> None:
    """New files are made private. This is for those that were copied in, or are from before."""
    files = copying.with_journals(location.database()) if location.has_database() else []
    files.append(settings.DATA_DIR / "secret-key")
    for folder in filter(None, [folders.first(), folders.second()]):
        files += [backup.path for backup in retention.contents(folder)]
    for file in files:
        _make_private(file)


def _make_private(file: Path) -> None:
    # It may be missing, and most sticks have no permissions to set.
    with suppress(OSError):
        if (mode := file.stat().st_mode) & 0o077:
            file.chmod(mode & 0o700)
