"""Replacing everything with a backup, and keeping what it replaces."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from django.utils import timezone

from campaign.hall.storage import location, locks, schema
from campaign.hall.storage.backups import copying, scheduler, transfer, validation
from campaign.hall.storage.backups.retention import Occasion
from campaign.services import disk


@dataclass(frozen=True)
class Restored:
    campaigns: list[str]
    # Where the data that was there has gone: a backup of it, or a folder of its damaged files.
    backup: Path | None = None
    wreckage: Path | None = None


def restore(file: Path) -> Restored:
    with copying.scratch_folder() as scratch:
        trial = Path(scratch, "trial")
        campaigns = validation.validate(file, trial)
        with locks.command(), locks.exclusive():
            replace = _replace_file if location.has_database() else _replace_rows
            return replace(trial, campaigns)


def _replace_file(trial: Path, campaigns: list[str]) -> Restored:
    database = location.database()
    if _is_usable(database, trial.with_name("present")):
        backup = scheduler.take(Occasion.RESTORE)
        # Through SQLite, so that a crash, or a command still running, finds it whole.
        copying.overwrite(trial, database)
        return Restored(campaigns, backup=backup)
    with copying.replacing(database) as partial:
        copying.copy(trial, partial)
        wreckage = _set_aside(database)
    return Restored(campaigns, wreckage=wreckage)


def _replace_rows(trial: Path, campaigns: list[str]) -> Restored:
    backup = scheduler.take(Occasion.RESTORE) if schema.applied() else None
    if schema.is_behind():
        schema.apply_migrations()
    transfer.load(trial)
    return Restored(campaigns, backup=backup)


def _is_usable(database: Path, scratch: Path) -> bool:
    """Judged from a copy, since SQLite may write to a damaged file in trying to open it."""
    if not database.exists():
        return False
    validation.duplicate(database, scratch)
    return copying.is_sound(scratch)


def _set_aside(database: Path) -> Path | None:
    """The journals go too, or SQLite would replay them into the restored file."""
    remains = [path for path in copying.with_journals(database) if path.exists()]
    if not remains:
        return None
    wreckage = Path(mkdtemp(prefix=f"damaged-{timezone.localdate()}-", dir=database.parent))
    for path in remains:
        disk.rename(path, wreckage / path.name)
    return wreckage
