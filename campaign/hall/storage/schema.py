"""Bringing a database up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaign.hall.storage import backups, databases, location, locks
from campaign.hall.storage.backups.retention import Occasion
from campaign.rules.refusal import Refusal


def upgrade() -> None:
    """Create or migrate the database. If it is current, a server may be using it."""
    with locks.command():
        refuse_if_newer(f"The data in {location.whereabouts()}")
        if is_behind():
            with safeguard():
                apply_migrations()


@contextmanager
def safeguard() -> Iterator[None]:
    """What every migration of the database needs: no server, and a way back."""
    with locks.command(), locks.exclusive():
        if applied():
            backups.take(Occasion.MIGRATION)
        yield


def apply_migrations() -> None:
    if not connection.introspection.table_names():
        databases.make_tables(connections[DEFAULT_DB_ALIAS])
    # Django's own command: ours, of the same name, adds the safeguard.
    call_command(migrate.Command(), verbosity=0, interactive=False, skip_checks=True)


def applied() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_if_newer(what: str) -> None:
    ours = MigrationLoader(None).disk_migrations
    squashed = {name for migration in ours.values() for name in migration.replaces}
    if applied() - ours.keys() - squashed:
        raise Refusal(f"{what} is from a newer release of Tiltyard. Upgrade Tiltyard first.")
