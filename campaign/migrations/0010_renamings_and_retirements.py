"""Renaming and retiring used to leave only a sentence of history. This turns those into facts."""

import re
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

EDITED = re.compile(r"(?P<old>.+) was renamed (?P<new>.+)\.")
NPC_SAVED = re.compile(r"(?P<old>.+)'s sheet was saved, as (?P<new>.+?): .*")
RETIRED, RESTORED = " was retired.", " was restored."
MEMBERS = ("player:", "house:", "alliance:", "region:")
NAME_LENGTH = 60


def make_facts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("campaign", name).objects.using(schema_editor.connection.alias)

    for action in rows("Action").filter(kind="setup", undoes=None, undone_by=None).order_by("pk"):
        edits = list(rows("RowChange").filter(action=action, before__isnull=False).order_by("pk"))
        for old, new in renamings(action, edits):
            rows("Renaming").create(action=action, old=old[:NAME_LENGTH], new=new[:NAME_LENGTH])
        for member, is_retired in retirements(action, edits):
            rows("Retirement").create(action=action, member=member, is_retired=is_retired)


def renamings(action: Any, edits: list[Any]) -> Iterator[tuple[str, str]]:
    """An import kept what it edited, so its sentences need not be read."""
    if found := EDITED.fullmatch(action.sentence) or NPC_SAVED.fullmatch(action.sentence):
        yield found["old"], found["new"]
    for edit in edits:
        if edit.before.get("name") != edit.after.get("name"):
            yield edit.before["name"], edit.after["name"]


def retirements(action: Any, edits: list[Any]) -> Iterator[tuple[str, bool]]:
    if action.sentence.endswith((RETIRED, RESTORED)):
        for name in action.subjects.values_list("name", flat=True):
            if name.startswith(MEMBERS):
                yield name, action.sentence.endswith(RETIRED)
    # An import retires a House that it merges into another.
    for edit in edits:
        if edit.after.get("retired"):
            yield f"house:{edit.row_id}", True


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_settlements")]

    operations = [migrations.RunPython(make_facts)]
