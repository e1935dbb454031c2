"""Deciding whether a file is fit to be restored. Only a temporary copy of it is ever opened."""

import shutil
from pathlib import Path

from django.apps import apps
from django.db import connection

from campaign.hall.storage import audit, databases, schema
from campaign.hall.storage.backups import copying
from campaign.models import Campaign
from campaign.rules.refusal import Refusal

SQLITE_HEADER = b"SQLite format 3\0"


def validate(file: Path, trial: Path, name: str = "") -> list[str]:
    """Leave at `trial` a migrated and verified copy of the file, and name its campaigns.

    `name` is what to call the file, if its path would mean nothing to Control.
    """
    name = name or str(file)
    try:
        with file.open("rb") as opened:
            if opened.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
                raise Refusal(f"{name} is not a Tiltyard backup.")
        duplicate(file, trial)
    except OSError as failure:
        raise Refusal(f"Cannot read {name}: {copying.cause(failure)}.") from failure
    if not copying.is_sound(trial):
        raise Refusal(f"{name} is damaged. Try an earlier backup.")
    with databases.use_connection(databases.sqlite_file(trial)):
        try:
            return _examine(name)
        except Refusal:
            raise
        except Exception as failure:
            # Rows that SQLite finds whole can still hold anything.
            raise Refusal(f"{name} is damaged ({failure}). Try an earlier backup.") from failure


def duplicate(database: Path, target: Path) -> None:
    """A database saved from a dead laptop has its last actions in the journals beside it."""
    for own, copy in zip(*map(copying.with_journals, (database, target)), strict=True):
        if own.exists():
            shutil.copyfile(own, copy)


def _examine(name: str) -> list[str]:
    has_table = Campaign._meta.db_table in connection.introspection.table_names()
    if not (has_table and any(app == Campaign._meta.app_label for app, _ in schema.applied())):
        raise Refusal(f"{name} is not a Tiltyard backup.")
    schema.refuse_if_newer(name)
    if schema.is_behind():
        schema.apply_migrations()
    connection.check_constraints()
    for model in apps.get_models(include_auto_created=True):
        # Fails if a table or a column is missing.
        model._base_manager.first()
    campaigns = list(Campaign.objects.all())
    if faults := [f"{each.slug}: {fault}" for each in campaigns for fault in audit.faults(each)]:
        raise Refusal("\n".join([f"{name} is damaged: its ledgers do not add up.", *faults]))
    return [campaign.name for campaign in campaigns]
