"""The `restore` command: replacing everything with a backup, even a database that is damaged."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from django.utils import timezone

from campaign.hall.storage import databases, location, locks, schema
from campaign.hall.storage.backups import carrying, copying, losses, scheduler, transfer, validation
from campaign.hall.storage.backups.retention import Occasion
from campaign.services import disk

UNREADABLE = (
    "The data that was here could not be read. Any account closed or card reissued since the "
    "backup must be dealt with again."
)


@dataclass(frozen=True)
class Restored:
    campaigns: list[str]
    # Sentences on the play that was dropped, and the accounts and cards that were kept.
    report: list[str]
    # Where the data that was there has gone: a backup of it, or a folder of its damaged files.
    backup: Path | None = None
    wreckage: Path | None = None


def restore(file: Path) -> Restored:
    with copying.scratch_folder() as scratch:
        trial, present = Path(scratch, "trial"), Path(scratch, "present")
        campaigns = validation.validate(file, trial)
        with locks.command(), locks.exclusive():
            is_usable = _copy_what_is_here(present)
            report = _compare(present if is_usable else None, trial)
            backup = scheduler.take(Occasion.RESTORE) if is_usable else None
            wreckage = None
            if not location.has_database():
                _replace_rows(trial)
            elif is_usable:
                # Through SQLite, so that a crash, or a command still running, finds it whole.
                copying.overwrite(trial, location.database())
            else:
                wreckage = _replace_wreck(trial)
    return Restored(campaigns, [*report, UNREADABLE] if wreckage else report, backup, wreckage)


def _copy_what_is_here(present: Path) -> bool:
    """False if there is nothing, or it is damaged."""
    if not location.has_database():
        if schema.applied():
            transfer.export(present)
    elif location.database().exists():
        # Judged from a copy, since SQLite may write to a damaged file in trying to open it.
        validation.duplicate(location.database(), present)
    return present.exists() and copying.is_sound(present)


def _compare(present: Path | None, trial: Path) -> list[str]:
    """Carry into the trial what must outlive the restore, and say what will not."""
    access, report = None, []
    if present:
        with databases.use_connection(databases.sqlite_file(present)):
            try:
                schema.refuse_if_newer(str(present))
                if schema.is_behind():
                    schema.apply_migrations()
                access, report = carrying.read(), losses.told(losses.not_in(trial))
            except Exception:
                # Whatever is wrong with it may be the very reason for the restore.
                report = [UNREADABLE]
    with databases.use_connection(databases.sqlite_file(trial)):
        return [*report, *carrying.carry_over(access)]


def _replace_rows(trial: Path) -> None:
    if schema.is_behind():
        schema.apply_migrations()
    transfer.load(trial)


def _replace_wreck(trial: Path) -> Path | None:
    with copying.replacing(location.database()) as partial:
        copying.copy(trial, partial)
        return _set_aside(location.database())


def _set_aside(database: Path) -> Path | None:
    """The journals go too, or SQLite would replay them into the restored file."""
    remains = [path for path in copying.with_journals(database) if path.exists()]
    if not remains:
        return None
    wreckage = Path(mkdtemp(prefix=f"damaged-{timezone.localdate()}-", dir=database.parent))
    for path in remains:
        disk.rename(path, wreckage / path.name)
    return wreckage
