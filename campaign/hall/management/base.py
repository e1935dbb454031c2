import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from campaign.hall.storage import location, privacy, schema
from campaign.hall.storage.backups import folders
from campaign.rules.refusal import Refusal

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DataCommand(BaseCommand):
    """A command that needs the data folder, and so creates and migrates it first."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        with failing_plainly():
            privacy.close_to_others()
            self.prepare(**options)
            return super().execute(*args, **options)

    def prepare(self, **options: Any) -> None:
        schema.upgrade()


@contextmanager
def failing_plainly() -> Iterator[None]:
    """A sentence on stderr, where there would have been a traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal.sentence) from refusal
    except (OSError, DatabaseError, sqlite3.Error) as error:
        sentence = f"Cannot use the data in {location.whereabouts()}: {error}"
        if getattr(error.__cause__, "sqlite_errorcode", None) in DAMAGE:
            sentence += f"\nRun “tiltyard restore FILE” with the last backup in {folders.first()}."
        raise CommandError(sentence) from error
