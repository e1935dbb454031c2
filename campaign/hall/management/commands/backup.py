from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.hall.management.base import DataCommand
from campaign.hall.storage import location, locks, schema
from campaign.hall.storage.backups import saving


class Command(DataCommand):
    help = "Copy everything to one file. A server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def prepare(self, **options: Any) -> None:
        # An existing database is copied as it is, whichever release it is from.
        if location.has_database():
            exists = location.database().exists()
        else:
            with locks.command():
                exists = bool(schema.applied())
        if not exists:
            super().prepare(**options)

    def handle(self, file: Path, **options: Any) -> None:
        # A restore empties PostgreSQL's tables even for a snapshot that began before it.
        with nullcontext() if location.has_database() else locks.command():
            saving.to_file(file)
        self.stdout.write(f"Backed up {location.whereabouts()} to {file}.")
