"""The sticks and other drives that are plugged in."""

import os
import sys
from pathlib import Path

import psutil
from django.conf import settings

# Where macOS and Linux's desktops put a drive.
MOUNTED_UNDER = ("/Volumes/", "/media/", "/run/media/", "/mnt/")


def plugged_in() -> list[Path]:
    """Less the drive that the data is on, which would be lost along with it."""
    if settings.HOSTED:
        return []
    if sys.platform == "win32":
        # A stick can call itself fixed. An empty card slot has no file system.
        found = [one for one in psutil.disk_partitions() if one.fstype and "cdrom" not in one.opts]
    else:
        mounts = psutil.disk_partitions(all=True)
        found = [one for one in mounts if one.mountpoint.startswith(MOUNTED_UNDER)]
    drives = {Path(one.mountpoint) for one in found}
    return sorted(drive for drive in drives if not settings.DATA_DIR.is_relative_to(drive))


def writable() -> list[Path]:
    return [drive for drive in plugged_in() if os.access(drive, os.W_OK)]
