"""A backup to carry away, which is kept on no shelf."""

from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.hall.services import folder
from campaign.hall.services.backups import copying
from campaign.models import Campaign
from campaign.rules.refusal import Refusal


def to_file(target: Path) -> None:
    database = folder.database()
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
        with TemporaryDirectory(prefix="tiltyard-") as scratch:
            copying.copy(folder.database(), made := Path(scratch, "download"))
            return made.read_bytes()
    except copying.FAILURES as failure:
        raise Refusal(f"The backup failed: {copying.cause(failure)}.") from failure


def _require_replaceable(target: Path, database: Path) -> None:
    # Asking first opens the database, so its journals exist to be compared.
    has_campaigns = Campaign.objects.exists()
    if any(own.exists() and own.samefile(target) for own in copying.with_journals(database)):
        raise Refusal(f"{target} is part of the database in use. Name another file.")
    if not has_campaigns:
        # Most likely `backup` was typed for `restore` on the second laptop.
        raise Refusal(
            f"There is no campaign in {database.parent}, so {target} was not overwritten. "
            "Did you mean “tiltyard restore”?"
        )
