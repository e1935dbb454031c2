"""Carrying rows between a SQLite file and the database in use, whatever models there are."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from campaign.hall.storage import databases, location
from campaign.hall.storage.backups import copying
from campaign.hall.turns import turns
from campaign.services.snapshot import snapshot

Models = list[type[Model]]
Pause = Callable[[], None]

ROWS_AT_ONCE = 100


def source(*, gives_way: bool = False) -> copying.Source:
    """The database in use, as something to copy. A copy that nobody waits for can give way."""
    if location.has_database():
        return location.database()
    return _export_between_taps if gives_way else export


def export(file: Path, pause: Pause = lambda: None) -> None:
    """Write what is committed in PostgreSQL, as of one moment, in its own release's tables."""
    # On a connection of its own, since the caller may be halfway through an action.
    with databases.use_connection(databases.separate()) as hosted, snapshot():
        blank, models = _blank(frozenset(MigrationRecorder(hosted).applied_migrations()))
        file.write_bytes(blank)
        with closing(databases.sqlite_file(file)) as made:
            # References are checked at the commit, so the order of the tables is of no account.
            made.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
            _replace_rows(models, hosted, made, pause)
            made.commit()


def load(file: Path) -> None:
    """Replace all that is in PostgreSQL, or nothing. Both must be migrated to this release."""
    hosted = connections[DEFAULT_DB_ALIAS]
    with transaction.atomic(), databases.use_connection(databases.sqlite_file(file)) as backup:
        _replace_rows(every_model(), backup, hosted)


def every_model() -> Models:
    return _stored(apps.get_models(include_auto_created=True))


def empty(models: Models) -> None:
    """Row by row, so that pages which are being read meanwhile see the data as it was."""
    in_use = connections[DEFAULT_DB_ALIAS]
    with in_use.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {in_use.ops.quote_name(model._meta.db_table)}")


def add(file: Path, models: Models) -> None:
    """Add those models' rows, with their ids, to the database in use. Call it in a transaction."""
    in_use = connections[DEFAULT_DB_ALIAS]
    with databases.use_connection(databases.sqlite_file(file)) as backup:
        _add_rows(models, backup, in_use)


def _export_between_taps(file: Path) -> None:
    """Unlike SQLite's copying, this is Python's work, and so competes with a tap."""
    export(file, turns.give_way)


@cache
def _blank(applied: frozenset[tuple[str, str]]) -> tuple[bytes, Models]:
    """A SQLite file with these migrations run, and its models. Kept, since migrating is slow."""
    with copying.scratch_folder() as scratch:
        path = Path(scratch, "blank")
        with databases.use_connection(databases.sqlite_file(path)) as blank:
            models = _migrate(blank, applied)
        return path.read_bytes(), models


def _migrate(blank: BaseDatabaseWrapper, applied: frozenset[tuple[str, str]]) -> Models:
    executor = MigrationExecutor(blank)
    loader = executor.loader
    if applied - loader.disk_migrations.keys() - _squashed(executor):
        raise sqlite3.DatabaseError("the database is from a newer release of Tiltyard")
    if applied >= loader.disk_migrations.keys():
        databases.make_tables(blank)
        return every_model()
    # Each app's last, since naming an earlier one would ask to migrate back to it.
    order = executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True)
    last = {m.app_label: m.name for m, _ in order if (m.app_label, m.name) in applied}
    state = executor.migrate(list(last.items()))
    return _stored(state.apps.get_models(include_auto_created=True))


def _squashed(executor: MigrationExecutor) -> set[tuple[str, str]]:
    return {name for each in executor.loader.disk_migrations.values() for name in each.replaces}


def _stored(models: Models) -> Models:
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _replace_rows(
    models: Models,
    origin: BaseDatabaseWrapper,
    target: BaseDatabaseWrapper,
    pause: Pause = lambda: None,
) -> None:
    tables = [model._meta.db_table for model in models]
    with target.cursor() as cursor:
        # Resetting PostgreSQL's sequences also makes a rollback undo our setting of them.
        for statement in target.ops.sql_flush(no_style(), tables, reset_sequences=True):
            cursor.execute(statement)
    _add_rows(models, origin, target, pause)


def _add_rows(
    models: Models,
    origin: BaseDatabaseWrapper,
    target: BaseDatabaseWrapper,
    pause: Pause = lambda: None,
) -> None:
    """`origin` must be where this thread's queries go. No id that either gave out is used again."""
    for model in models:
        _copy_rows(model, target, pause)
        if model._meta.auto_field and (
            last := max(_last_id(model, either) or 0 for either in (origin, target))
        ):
            _set_last_id(model, target, last)


def _copy_rows(model: type[Model], target: BaseDatabaseWrapper, pause: Pause) -> None:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    # Not bulk_create, which would stamp any auto_now field afresh.
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    prepared = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in rows
    )
    with target.cursor() as cursor:
        while batch := list(islice(prepared, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
            pause()


def _last_id(model: type[Model], origin: BaseDatabaseWrapper) -> int | None:
    """The last given out, not the highest in use: history still names an undone bout's id."""
    table, column = model._meta.db_table, model._meta.pk.column
    with origin.cursor() as cursor:
        if origin.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(sql, [table, column])
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(model: type[Model], target: BaseDatabaseWrapper, last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, column, last])
