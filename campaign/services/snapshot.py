from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

# Not atomic(), whose BEGIN IMMEDIATE would take SQLite's write lock.
BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Read several queries as of one moment, without holding up anyone's write."""
    if connection.in_atomic_block:
        yield
        return
    try:
        _run(BEGIN[connection.vendor])
    except Error:
        if connection.connection is None:
            raise
        # A thread that keeps its connection, as the hub's does, outlives a database restart.
        connection.close()
        _run(BEGIN[connection.vendor])
    try:
        yield
    finally:
        # SQLite rolls back by itself after some errors, and a lost connection has nothing to end.
        with suppress(Error):
            _run("ROLLBACK")


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
