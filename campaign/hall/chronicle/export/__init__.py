"""A campaign as files for a spreadsheet. They hold its secrets, and no way of signing in."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

from django.db import connection

from campaign.hall.chronicle.export import delimited, tables
from campaign.hall.turns import turns
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.services import disk
from campaign.services.cast import Cast
from campaign.services.snapshot import snapshot

# A workbook takes seconds, and several at once would crowd out the phones.
_one_at_a_time = Lock()


def workbook(campaign: Campaign, *, with_notes: bool = False) -> bytes:
    # Loaded here, so that no other command or page waits for openpyxl.
    xlsx = import_module("campaign.hall.chronicle.export.xlsx")
    try:
        with _one_at_a_time:
            with snapshot(), connection.execute_wrapper(_after_giving_way):
                sheets = tables.everything(Cast(campaign), with_notes=with_notes)
            return bytes(xlsx.write(sheets))
    except OSError as error:
        raise Refusal(f"The workbook could not be made: {error.strerror or error}.") from error


def ledger(campaign: Campaign) -> bytes:
    with snapshot():
        return delimited.write(tables.ledger(Cast(campaign)))


def to_file(campaign: Campaign, target: Path, *, with_notes: bool = False) -> None:
    """The target is replaced whole, or left as it was."""
    suffix = target.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise Refusal(f"{target} must end in .xlsx, for the workbook, or .csv, for the ledger.")
    content = workbook(campaign, with_notes=with_notes) if suffix == ".xlsx" else ledger(campaign)
    draft = target.with_name(f".tiltyard-{os.getpid()}.part")
    try:
        # It holds the game's secrets.
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        disk.rename(draft, target)
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _after_giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    turns.give_way()
    return execute(*query)
