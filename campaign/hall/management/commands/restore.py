from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.hall.management.base import DataCommand
from campaign.hall.storage.backups import restoring
from campaign.rules.wording import listed


class Command(DataCommand):
    help = "Replace everything with a backup, once it has been checked. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def prepare(self, **options: Any) -> None:
        """The folder's own database is not opened: it may be the reason for the restore."""

    def handle(self, file: Path, **options: Any) -> None:
        restored = restoring.restore(file)
        self.stdout.write(f"Restored {listed(restored.campaigns or ['no campaigns'])} from {file}.")
        for line in restored.report:
            self.stdout.write(line)
        if restored.backup:
            self.stdout.write(f"What was here before is in {restored.backup}.")
        if restored.wreckage:
            self.stdout.write(f"The database here was damaged. It is kept in {restored.wreckage}.")
        self.stdout.write("Run “tiltyard serve” to carry on.")
