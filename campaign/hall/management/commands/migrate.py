from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from campaign.hall.management.base import failing_plainly
from campaign.hall.storage import locks, schema


class Command(migrate.Command):
    """Django's, but never under a running server, and never without a backup."""

    def execute(self, *args: Any, **options: Any) -> Any:
        # Here, since the system checks open the database, and so need the folder to exist.
        with failing_plainly(), locks.command():
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        may_change = not only_looks and (options["app_label"] or schema.is_behind())
        with schema.safeguard() if may_change else nullcontext():
            super().handle(*args, **options)
