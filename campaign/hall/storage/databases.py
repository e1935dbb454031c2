"""Databases besides the one in use: connecting to them, and giving a new one its tables."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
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


def make_tables(empty: BaseDatabaseWrapper) -> None:
    """An empty database has nothing to carry forward, and to replay its history takes seconds."""
    recorder = MigrationRecorder(empty)
    with empty.schema_editor() as editor:
        recorder.ensure_schema()
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in MigrationLoader(None).disk_migrations:
            recorder.record_applied(app, name)
