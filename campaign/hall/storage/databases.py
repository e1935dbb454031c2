"""Connections besides a thread's usual one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler


def separate() -> BaseDatabaseWrapper:
    """To the same database. Not from the pool, which may be full of requests waiting for us."""
    another = connections[DEFAULT_DB_ALIAS].copy()
    another.settings_dict["OPTIONS"].pop("pool", None)
    return another


def sqlite_file(path: Path) -> BaseDatabaseWrapper:
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    return ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]


@contextmanager
def use_connection(another: BaseDatabaseWrapper) -> Iterator[BaseDatabaseWrapper]:
    """Send this thread's queries there, since the services know only one database. Closes it."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = another
    try:
        with closing(another):
            yield another
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
