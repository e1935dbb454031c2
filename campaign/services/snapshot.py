from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def snapshot() -> Iterator[None]:
    """Read several queries as of one moment, without holding up anyone's write."""
    if connection.in_atomic_block:
        yield
        return
    # Not atomic(), whose BEGIN IMMEDIATE would take SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
