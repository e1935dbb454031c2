"""Carries the steady time over a restart, in case the laptop's clock is behind it."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import Max

from campaign.models import ClockReading
from campaign.services import steady_time

SAVE_SECONDS = 2


def resume() -> None:
    # A backup from a laptop whose clock was ahead comes with no mark.
    if last_reading := ClockReading.objects.aggregate(last=Max("at"))["last"]:
        steady_time.never_before(last_reading.timestamp())
    with suppress(OSError, ValueError):
        steady_time.never_before(int(_file().read_text()))


def save() -> None:
    # A full disk must not stop the server.
    with suppress(OSError):
        _file().write_text(str(int(steady_time.timestamp())))


def _file() -> Path:
    return settings.DATA_DIR / "time-reached"
