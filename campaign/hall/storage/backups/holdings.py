"""What a database holds, for comparing with another. Each may be from any release."""

from pathlib import Path
from typing import Any

from django.db import connection

from campaign.hall.storage.backups.copying import Source, opened

Rows = frozenset[tuple[Any, ...]]


def play(database: Source) -> Rows:
    """Every action. Two laptops can give one id to different actions, but not one key."""
    return _rows(database, "SELECT id, key FROM campaign_action")


def summary(database: Source) -> Rows:
    """A few rows that change with every action, and with every change to an account."""
    return _rows(
        database,
        "SELECT 'campaign', id, revision FROM campaign_campaign"
        " UNION ALL SELECT 'action', id, 0 FROM campaign_action"
        " WHERE id = (SELECT max(id) FROM campaign_action)"
        " UNION ALL SELECT 'account', id, edition FROM campaign_account",
    )


def _rows(database: Source, query: str) -> Rows:
    if isinstance(database, Path):
        with opened(database) as file:
            return frozenset(file.execute(query))
    with connection.cursor() as cursor:
        cursor.execute(query)
        return frozenset(cursor.fetchall())
