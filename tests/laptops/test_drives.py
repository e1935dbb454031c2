from pathlib import Path
from types import SimpleNamespace

import psutil

from campaign.hall.storage import drives


def test_only_drives_that_are_plugged_in_are_offered_and_never_the_datas_own(monkeypatch, settings):
    mounted = ["/", "/boot", "/proc", "/media/ada/STICK", "/Volumes/Żółw", "/mnt/games"]
    found = [SimpleNamespace(mountpoint=point) for point in mounted]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **options: found)
    settings.DATA_DIR = Path("/mnt/games/tiltyard")

    assert drives.plugged_in() == [Path("/Volumes/Żółw"), Path("/media/ada/STICK")]
    settings.HOSTED = True
    assert drives.plugged_in() == []


def test_a_drive_that_cannot_be_written_is_not_offered_for_backups(monkeypatch, tmp_path):
    monkeypatch.setattr(drives, "plugged_in", lambda: [tmp_path, tmp_path / "pulled-out"])

    assert drives.writable() == [tmp_path]
