from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.hall.management.base import DataCommand
from campaign.hall.services import folder, schema
from campaign.hall.services.backups import saving


class Command(DataCommand):
    help = "Copy everything to one file. A server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def prepare(self, **options: Any) -> None:
        # An existing database is copied as it is, whichever release it is from.
        if folder.has_database():
            exists = folder.database().exists()
        else:
            with folder.turn():
                exists = bool(schema.applied())
        if not exists:
            super().prepare(**options)

    def handle(self, file: Path, **options: Any) -> None:
        # A restore empties PostgreSQL's tables even for a snapshot that began before it.
        with nullcontext() if folder.has_database() else folder.turn():
            saving.to_file(file)
        self.stdout.write(f"Backed up {folder.whereabouts()} to {file}.")
