"""A backup to carry away, which Tiltyard does not keep."""

from pathlib import Path

from campaign.hall.storage import location
from campaign.hall.storage.backups import copying, transfer
from campaign.models import Campaign
from campaign.rules.refusal import Refusal


def to_file(target: Path) -> None:
    database = transfer.source()
    try:
        if target.is_dir():
            raise Refusal(f"{target} is a folder. Name a file, such as {target / 'game.sqlite3'}.")
        if target.exists():
            _require_replaceable(target, database)
        copying.copy(database, target)
    except copying.FAILURES as failure:
        raise Refusal(f"Cannot back up to {target}: {copying.cause(failure)}.") from failure


def to_bytes() -> bytes:
    try:
        with copying.scratch_folder() as scratch:
            copying.copy(transfer.source(), made := Path(scratch, "download"))
            return made.read_bytes()
    except copying.FAILURES as failure:
        raise Refusal(f"The backup failed: {copying.cause(failure)}.") from failure


def _require_replaceable(target: Path, database: copying.Source) -> None:
    # Asking first opens the database, so its journals exist to be compared.
    has_campaigns = Campaign.objects.exists()
    in_use = copying.with_journals(database) if isinstance(database, Path) else []
    if any(own.exists() and own.samefile(target) for own in in_use):
        raise Refusal(f"{target} is part of the database in use. Name another file.")
    if not has_campaigns:
        # Most likely `backup` was typed for `restore` on the second laptop.
        raise Refusal(
            f"There is no campaign in {location.whereabouts()}, so {target} was not overwritten. "
            "Did you mean “tiltyard restore”?"
        )
