"""A backup to carry away, which Tiltyard does not keep."""

import sqlite3
from pathlib import Path

from campaign.hall.storage import location
from campaign.hall.storage.backups import copying, holdings, transfer
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted


def to_file(target: Path) -> None:
    database = transfer.source()
    try:
        if target.is_dir():
            raise Refusal(f"{target} is a folder. Name a file, such as {target / 'game.sqlite3'}.")
        if target.exists():
            _require_replaceable(target, database)
        copying.copy(database, target)
    except copying.FAILURES as failure:
        raise Refusal(f"Cannot back up to {target}: {copying.cause(failure)}.") from failure


def to_bytes() -> bytes:
    try:
        with copying.scratch_folder() as scratch:
            copying.copy(transfer.source(), made := Path(scratch, "download"))
            return made.read_bytes()
    except copying.FAILURES as failure:
        raise Refusal(f"The backup failed: {copying.cause(failure)}.") from failure


def _require_replaceable(target: Path, database: copying.Source) -> None:
    """Only an empty file, or a backup that the new one makes needless."""
    in_use = copying.with_journals(database) if isinstance(database, Path) else []
    if target.resolve() in map(Path.resolve, in_use) or (in_use and in_use[0].samefile(target)):
        raise Refusal(f"{target} is part of the database in use. Name another file.")
    if any(journal.exists() for journal in copying.with_journals(target)[1:]):
        raise Refusal(f"{target} is a database that was left open. Name another file.")
    if target.stat().st_size == 0:
        return
    try:
        theirs = holdings.play(target)
    except sqlite3.DatabaseError:
        raise Refusal(
            f"{target} is not a backup that can be read, so it was not overwritten. "
            "Name another file."
        ) from None
    if lacking := theirs - holdings.play(database):
        # Most likely `backup` was typed for `restore` on the second laptop.
        raise Refusal(
            f"{target} was not overwritten: it holds {counted(len(lacking), 'action')} that "
            f"{location.whereabouts()} does not. Did you mean “tiltyard restore”? "
            "If not, name another file."
        )
