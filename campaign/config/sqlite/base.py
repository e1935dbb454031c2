"""Django's SQLite backend, with a private file and a log that is folded in only when it is safe.

SQLite before 3.51.3 can damage a database if a checkpoint overlaps a write (the WAL-reset bug).
So its own checkpoints are turned off, and ours runs only while we hold the write lock. The one
that it still makes, as the last connection closes, has the whole file to itself.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

# About SQLite's own threshold. A log that has been folded in is cut back to this size.
LOG_BYTES = 4 * 2**20


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if not self.is_in_memory_db():
            # SQLite would make it readable by all. If this fails, SQLite says why.
            with suppress(OSError):
                self._file.touch(mode=0o600, exist_ok=False)
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint=0")
        connection.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")
        return connection

    def commit(self) -> None:
        super().commit()
        # The commit stands whatever happens here, and the next one tries again.
        with suppress(OSError, sqlite3.Error):
            if Path(f"{self._file}-wal").stat().st_size > LOG_BYTES:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """A connection cannot checkpoint inside its own transaction, so another holds the lock."""
        with closing(sqlite3.connect(self._file, timeout=0, isolation_level=None)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @property
    def _file(self) -> Path:
        return Path(self.settings_dict["NAME"])
