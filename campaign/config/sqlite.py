"""A SQLite connection whose file is private, and whose log is folded in only when that is safe.

SQLite before 3.51.3 can damage a database if a checkpoint overlaps a write (the WAL-reset bug).
So its own checkpoints are turned off, and ours runs only while we hold the write lock. The one
that it still makes, as the last connection closes, has the whole file to itself.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

# About SQLite's own threshold. A log that has been folded in is cut back to this size.
LOG_BYTES = 4 * 2**20


class Connection(sqlite3.Connection):
    def __init__(self, database: str | Path, **options: Any) -> None:
        super().__init__(database, **options)
        self.file = Path(database)
        # SQLite makes it readable by all. A database in memory has no file.
        with suppress(OSError):
            if self.file.stat().st_size == 0:
                self.file.chmod(0o600)
        self.execute("PRAGMA wal_autocheckpoint=0")
        self.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")

    def commit(self) -> None:
        super().commit()
        # The commit stands whatever happens here, and the next one tries again.
        with suppress(OSError, sqlite3.Error):
            if Path(f"{self.file}-wal").stat().st_size > LOG_BYTES:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """A connection cannot checkpoint inside its own transaction, so another holds the lock."""
        with closing(sqlite3.connect(self.file, timeout=0, isolation_level=None)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            self.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
