"""Where backups go: beside the database, and to a second folder if Control names one.

The second is noted in a file and not in the database, since it means nothing on another laptop.
"""

import secrets
import shutil
from pathlib import Path

from django.conf import settings

from campaign.hall.storage import drives
from campaign.hall.storage.backups import copying, retention, transfer
from campaign.rules.refusal import Refusal

OUR_FOLDER = "tiltyard-backups-{}"


def first() -> Path:
    return settings.DATA_DIR / "backups"


def second() -> Path | None:
    try:
        noted = _note().read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return None
    return Path(noted) if noted else None


def elsewhere() -> list[Path]:
    """The second folder, and any that this laptop or another has made on a drive."""
    on_drives = (one for drive in drives.plugged_in() for one in drive.glob(OUR_FOLDER.format("*")))
    return list(dict.fromkeys(filter(None, [second(), *on_drives])))


def choose_second(chosen: Path) -> None:
    """Prove the folder by backing up to it, and only then adopt it."""
    try:
        _require_usable(chosen)
        if (current := second()) and current.parent == chosen and current.is_dir():
            retention.add(current, transfer.source(), retention.Occasion.ASKED)
        else:
            _adopt(chosen)
    except copying.FAILURES as failure:
        sentence = f"A backup cannot be written there: {copying.cause(failure)}."
        raise Refusal(sentence, field="folder") from failure


def forget_second() -> None:
    try:
        _note().unlink(missing_ok=True)
    except OSError as failure:
        raise Refusal(f"That could not be saved: {copying.cause(failure)}.") from failure


def _require_usable(chosen: Path) -> None:
    if not chosen.is_dir():
        raise Refusal("This laptop has no such folder. Is the stick plugged in?", field="folder")
    if chosen.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        raise Refusal("That is in Tiltyard’s own data folder. Choose another.", field="folder")


def _adopt(chosen: Path) -> None:
    # A folder of our own, made only here. Then an empty mount point cannot pass for the stick,
    # and two laptops that share a stick do not prune each other's backups.
    ours = chosen / OUR_FOLDER.format(secrets.token_hex(3))
    ours.mkdir(mode=0o700)
    try:
        retention.add(ours, transfer.source(), retention.Occasion.ASKED)
        with copying.replacing(_note()) as note:
            note.write_text(str(ours), encoding="utf-8")
    except copying.FAILURES:
        shutil.rmtree(ours, ignore_errors=True)
        raise


def _note() -> Path:
    return settings.DATA_DIR / "second-backup-folder"
