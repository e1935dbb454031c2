"""Copying a SQLite database so that the copy is whole, or is not there at all."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django import db

from campaign.services import disk

# A SQLite file, or a function that writes one.
Source = Path | Callable[[Path], None]

FAILURES = (OSError, sqlite3.Error, db.Error)
DAMAGED = "the database is damaged"
PARTIAL = ".tiltyard-{}.partial"
TIMEOUT_SECONDS = 20
# With these, whoever borrowed a backup could sign in to the running game.
LEFT_OUT = {"django_session", "campaign_invitation"}


def copy(source: Source, target: Path) -> None:
    """The source as of one moment, while others go on writing to it, in one file."""
    with replacing(target) as partial:
        with _as_file(source) as file:
            _write_without_sign_ins(file, partial)
        # Copies of a damaged database must not push out the good backups.
        if not is_sound(partial):
            raise sqlite3.DatabaseError(DAMAGED)


def overwrite(source: Path, target: Path) -> None:
    """Overwrite one database with another, in a single transaction of the target's."""
    with opened(source) as original, opened(target) as made:
        made.execute("PRAGMA fullfsync=ON")
        # campaign/config/sqlite.py says why.
        made.execute("PRAGMA wal_autocheckpoint=0")
        original.backup(made, progress=_give_up_if_locked)


def opened(database: Path) -> closing[sqlite3.Connection]:
    # Raises if it is missing, where connecting would make an empty one.
    database.stat()
    return closing(sqlite3.connect(database, timeout=TIMEOUT_SECONDS))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A file to fill, which takes the target's name only once it is safely on the disk."""
    partial = target.parent / PARTIAL.format(secrets.token_hex(8))
    partial.touch(mode=0o600, exist_ok=False)
    try:
        yield partial
        # Windows flushes only a file that is open for writing.
        with partial.open("rb+") as written:
            disk.flush(written.fileno())
        disk.rename(partial, target)
        _flush_names(target.parent)
    finally:
        # A virus scanner may still have it open, and that must not hide why the copy failed.
        with suppress(OSError):
            partial.unlink()


def scratch_folder() -> TemporaryDirectory[str]:
    # Windows cannot delete what a virus scanner is reading, and by then the work is done.
    return TemporaryDirectory(prefix="tiltyard-", ignore_cleanup_errors=True)


def is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        # SQLite's complaint may quote the damaged bytes, which Python then cannot decode.
        return False


def with_journals(database: Path) -> list[Path]:
    """The database, and the files that SQLite keeps beside it."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def cause(failure: Exception) -> str:
    return str(getattr(failure, "strerror", None) or failure)


@contextmanager
def _as_file(source: Source) -> Iterator[Path]:
    if isinstance(source, Path):
        yield source
    else:
        with scratch_folder() as scratch:
            source(file := Path(scratch, "export"))
            yield file


def _write_without_sign_ins(source: Path, target: Path) -> None:
    """By way of memory, so that what is left out never touches the stick."""
    with (
        opened(source) as original,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as draft,
    ):
        original.backup(draft, progress=_give_up_if_locked)
        try:
            tables = {name for (name,) in draft.execute("SELECT name FROM sqlite_master")}
            for table in LEFT_OUT & tables:
                draft.execute(f"DELETE FROM {table}")
            # This writes only the rows that are there, with no trace of any that were deleted.
            draft.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.OperationalError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError) as failure:
            raise sqlite3.DatabaseError(DAMAGED) from failure


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Left alone, Python retries for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program has locked the database")


def _flush_names(folder: Path) -> None:
    # A stick may be pulled out at once. Windows, and some file systems, cannot flush a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            disk.flush(descriptor)
        finally:
            os.close(descriptor)
