"""A backup that Control has chosen in the browser, checked and waiting to be restored.

It is a copy, since the file that was chosen may be pruned, or its stick pulled out, meanwhile.
"""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from campaign.hall.storage import databases
from campaign.hall.storage.backups import carrying, copying, losses, validation
from campaign.models import Account, Action, Campaign
from campaign.rules.refusal import Refusal
from campaign.services.today import Today


@dataclass(frozen=True)
class HeldCampaign:
    """A campaign as the backup has it."""

    campaign: Campaign
    today: Today
    players: int
    last: Action | None

    @property
    def stage(self) -> str:
        if self.today.ended:
            return "It has ended"
        phase = self.today.time_of_day
        return f"Round {self.today.number}, {phase.label}" if phase else "Before the first Dawn"


@dataclass(frozen=True)
class RestorePreview:
    held: list[HeldCampaign]
    dropped: list[losses.Loss]
    # Ids are kept, so one campaign can come back alone only beside others from the same server.
    can_be_parted: bool


def stage(file: Path, name: str) -> str:
    """Returns the ticket by which to find it. Any that was chosen before is given up."""
    ticket = secrets.token_hex(8)
    try:
        with copying.scratch_folder() as scratch:
            validation.validate(file, trial := Path(scratch, "trial"), name)
            _folder().mkdir(mode=0o700, exist_ok=True)
            for earlier in _folder().iterdir():
                # Windows cannot delete one that another page is reading.
                with suppress(OSError):
                    earlier.unlink()
            copying.copy(trial, _folder() / ticket)
    except copying.FAILURES as failure:
        raise Refusal(f"{name} could not be copied here: {copying.cause(failure)}.") from failure
    return ticket


def staged(ticket: str) -> Path:
    if not (file := _folder() / ticket).is_file():
        raise Refusal("That backup is no longer waiting to be restored. Choose it again.")
    return file


def replace_with_report(ticket: str, report: list[str]) -> None:
    # The restore stands, even if a full disk means that it cannot be told of.
    with suppress(OSError):
        (_folder() / ticket).unlink()
        _report(ticket).write_text(json.dumps(report), encoding="utf-8")


def report_of(ticket: str) -> list[str] | None:
    """What was dropped and what was kept. None unless that backup has been restored."""
    report = _report(ticket)
    return list(json.loads(report.read_text(encoding="utf-8"))) if report.is_file() else None


def preview(ticket: str) -> RestorePreview:
    file = staged(ticket)
    here = Campaign.objects.count()
    with databases.use_connection(databases.sqlite_file(file)):
        held = [
            HeldCampaign(one, Today.of(one), one.players.count(), one.actions.last())
            for one in Campaign.objects.all()
        ]
    return RestorePreview(
        held, losses.not_in(file), can_be_parted=max(here, len(held)) > 1 and is_ours(file)
    )


def is_ours(file: Path) -> bool:
    """Whether it was made by this server, and has no account that this server lacks."""
    marks, accounts = carrying.marks(), _accounts()
    with databases.use_connection(databases.sqlite_file(file)):
        return bool(carrying.marks() & marks) and _accounts() <= accounts


def _accounts() -> set[tuple[int, str]]:
    return set(Account.objects.values_list("pk", "name"))


def _report(ticket: str) -> Path:
    return _folder() / f"{ticket}.json"


def _folder() -> Path:
    return settings.DATA_DIR / "to-restore"
