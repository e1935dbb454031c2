"""Reading, ageing and spoiling database files."""

import sqlite3
from contextlib import closing
from uuid import uuid4

from campaign.hall.storage.backups import retention, scheduler


def sql(path, *statements):
    """The rows of the last statement."""
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def name_in(path):
    return sql(path, "SELECT name FROM campaign_campaign")[0][0]


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        # Sorted, since a backup lists its tables before its indexes.
        return sorted(database.iterdump())


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


def occasions(folder):
    """Of the backups there, newest first, once this process has written all it was asked for."""
    assert scheduler.settle(30)
    return [backup.occasion.value for backup in retention.contents(folder)]


def make_older(path):
    """As if from a release before sessions were kept."""
    sql(path, "DROP TABLE django_session", "DELETE FROM django_migrations WHERE app = 'sessions'")


def is_older(path):
    return not sql(path, "SELECT name FROM sqlite_master WHERE name = 'django_session'")


def make_newer(path):
    sql(path, "INSERT INTO django_migrations VALUES (NULL, 'campaign', 'to_come', '2099-01-01')")


def scribble_on(path):
    """Over the first page of the ledger, leaving the header and the schema readable."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'campaign_ledgerline'")
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def record(path):
    """One more action in that file, as far as its backups can tell."""
    sql(
        path,
        "CREATE TEMPORARY TABLE next AS SELECT * FROM campaign_action ORDER BY id DESC LIMIT 1",
        f"UPDATE next SET id = NULL, revision = revision + 1, key = '{uuid4().hex}'",
        "INSERT INTO campaign_action SELECT * FROM next",
        "UPDATE campaign_campaign SET revision = revision + 1",
    )
