"""A folder of backups: their names, and how many are kept."""

import filecmp
import re
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.db.models import TextChoices
from django.utils import timezone

from campaign.hall.storage.backups import copying, holdings
from campaign.services import disk

NAME = re.compile(r"tiltyard-(\d+)-([\d-]+T\d{6}[+-]\d{4})-([a-z-]+)\.sqlite3")
STAMP = "%Y-%m-%dT%H%M%S%z"
ROUTINE_KEPT = 40
LATEST_KEPT = 3
OTHERS_KEPT = 10
ABANDONED_AFTER_SECONDS = 3600


class Occasion(TextChoices):
    LATEST = "latest", "During play"
    ROUTINE = "automatic", "At a change of phase"
    ASKED = "by-hand", "By hand"
    MIGRATION = "before-upgrade", "Before an upgrade"
    RESTORE = "before-restore", "Before a restore"
    RESTART = "before-starting-again", "Before starting again"
    DELETION = "before-deleting", "Before deleting a campaign"
    IMPORT = "before-import", "Before an import"
    ONLY_COPY = "only-copy", "Kept for play that no later backup has"

    @property
    def comes_before_a_loss(self) -> bool:
        """Control chose to lose what these alone hold, so in time they may go."""
        return self in (Occasion.RESTORE, Occasion.RESTART, Occasion.DELETION)


@dataclass(frozen=True, order=True)
class Backup:
    # The order is the number's, since a laptop with no internet can have its clock put back.
    number: int
    at: datetime
    occasion: Occasion
    size: int
    path: Path


def contents(folder: Path) -> list[Backup]:
    """Newest first. Files with any other name are somebody else's."""
    found = []
    # A folder may be missing, and a file may be pruned while we look.
    with suppress(OSError):
        for path in folder.iterdir():
            if parts := NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):
                    at = datetime.strptime(parts[2], STAMP)  # noqa: DTZ007 (STAMP has the zone)
                    size = path.stat().st_size
                    found.append(Backup(int(parts[1]), at, Occasion(parts[3]), size, path))
    return sorted(found, reverse=True)


def newest(folder: Path) -> Backup | None:
    return next(iter(contents(folder)), None)


def add(folder: Path, database: copying.Source, occasion: Occasion) -> Path:
    number = last.number + 1 if (last := newest(folder)) else 1
    path = folder / f"tiltyard-{number:04}-{timezone.localtime():{STAMP}}-{occasion}.sqlite3"
    copying.copy(database, path)
    _prune(folder, occasion)
    return path


def _prune(folder: Path, occasion: Occasion) -> None:
    """Each occasion has its own allowance, so that routine backups push out no others."""
    kept = {Occasion.LATEST: LATEST_KEPT, Occasion.ROUTINE: ROUTINE_KEPT}.get(occasion, OTHERS_KEPT)
    every = contents(folder)
    alike = [backup for backup in every if backup.occasion is occasion]
    # Making a practice campaign asks for dozens at once, all the same. They count as one.
    is_repeat = occasion is Occasion.ROUTINE and len(alike) > 1 and _are_same(*alike[:2])
    for backup in alike[1:2] if is_repeat else alike[kept:]:
        # Windows cannot delete a file that is being read. The next backup tries again.
        with suppress(OSError):
            if occasion.comes_before_a_loss or _is_superseded(backup, every):
                backup.path.unlink()
            else:
                name = backup.path.name.replace(occasion, Occasion.ONLY_COPY)
                disk.rename(backup.path, folder / name)
    for partial in folder.glob(copying.PARTIAL.format("*") + "*"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                partial.unlink()


def _is_superseded(backup: Backup, every: list[Backup]) -> bool:
    """It is not if the database has since been lost, and play has gone on without it."""
    play = _play_in(backup)
    later = reversed(every[: every.index(backup)])
    return any(play <= _play_in(other) for other in later)


def _play_in(backup: Backup) -> holdings.Rows:
    try:
        return holdings.play(backup.path)
    except sqlite3.DatabaseError:
        return frozenset()


def _are_same(one: Backup, other: Backup) -> bool:
    try:
        return filecmp.cmp(one.path, other.path, shallow=False)
    except OSError:
        return False
