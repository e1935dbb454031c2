"""SQLite's WAL-reset bug needs a checkpoint to overlap a write."""

import sqlite3
from contextlib import closing

import pytest
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.utils import ConnectionHandler

from campaign.config import hosting, sqlite
from campaign.hall.storage import databases

ROW_BYTES = 2**19


@pytest.fixture
def ours(tmp_path, django_db_blocker):
    """A connection as every server and command makes it."""
    made = ConnectionHandler({DEFAULT_DB_ALIAS: hosting.database("", tmp_path)})[DEFAULT_DB_ALIAS]
    with django_db_blocker.unblock(), databases.use_connection(made):
        made.cursor().execute("CREATE TABLE filler (content)")
        yield made


def write(ours, times):
    for _ in range(times):
        with transaction.atomic():
            ours.cursor().execute(f"INSERT INTO filler VALUES (randomblob({ROW_BYTES}))")


def can_write(file):
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


def test_the_log_stays_small_and_nobody_can_write_while_it_is_folded_in(ours, tmp_path):
    file, could_write = tmp_path / "tiltyard.sqlite3", []
    ours.connection.set_trace_callback(
        lambda statement: "wal_checkpoint" in statement and could_write.append(can_write(file))
    )

    write(ours, 40)

    assert set(could_write) == {False}
    assert can_write(file)
    assert (tmp_path / "tiltyard.sqlite3-wal").stat().st_size < sqlite.LOG_BYTES + 2 * ROW_BYTES


def test_sqlite_folds_in_nothing_by_itself(ours, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite.Connection, "_checkpoint", lambda self: None)

    write(ours, 40)

    assert (tmp_path / "tiltyard.sqlite3").stat().st_size < ROW_BYTES


def test_a_commit_stands_and_does_not_wait_if_another_writer_gets_in_first(ours, tmp_path):
    write(ours, 7)
    file = tmp_path / "tiltyard.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sqlite, "LOG_BYTES", 0)
            ours.commit()

    assert file.stat().st_size < ROW_BYTES
    assert ours.cursor().execute("SELECT count(*) FROM filler").fetchone() == (7,)
