from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from campaign.rules.refusal import Refusal


class DataCommand(BaseCommand):
    """A command that needs the data folder, and so creates and migrates it first."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare(**options)
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.sentence) from refusal
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Cannot use the data in {settings.DATA_DIR}: {error}") from error

    def prepare(self, **options: Any) -> None:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
