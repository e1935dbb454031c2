"""Imitations of what Windows does and Wine does not. test_app.py runs the real app under Wine."""

import errno
import os
import socket
import sys
from pathlib import Path
from zoneinfo import ZoneInfoNotFoundError

import platformdirs
import pytest
import tzlocal
from django.core.management import CommandError

from campaign.config import data, zone
from campaign.hall.management.port import require_free
from campaign.hall.storage.backups import copying
from campaign.services import disk, network

IN_THE_STORE = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_x/LocalCache/Local/tiltyard"
)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Of a user of Windows who has not set TILTYARD_DATA."""
    monkeypatch.delenv("TILTYARD_DATA")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(
        platformdirs, "user_data_path", lambda name, author: tmp_path / "AppData/Local" / name
    )
    monkeypatch.setattr(sys, "platform", "win32")
    return tmp_path


@pytest.mark.parametrize(
    ("oldest_first", "found"),
    [
        ([], "tiltyard-data"),
        (["AppData/Local/tiltyard"], "AppData/Local/tiltyard"),
        ([IN_THE_STORE.format(3.12), IN_THE_STORE.format(3.11)], IN_THE_STORE.format(3.11)),
        (["AppData/Local/tiltyard", IN_THE_STORE.format(3.12)], "AppData/Local/tiltyard"),
        (["tiltyard-data", "AppData/Local/tiltyard"], "tiltyard-data"),
    ],
)
def test_data_is_kept_out_of_app_data_unless_it_is_already_there(home, oldest_first, found):
    for when, folder in enumerate(oldest_first):
        (home / folder).mkdir(parents=True)
        os.utime(home / folder, (when, when))

    assert data.folder() == home / found


def test_other_systems_keep_their_data_folder(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")

    assert data.folder() == platformdirs.user_data_path("tiltyard", False)


@pytest.fixture
def scanner(monkeypatch):
    """Holds a file for that many tries to rename it."""

    def hold(tries):
        refusals, replace = iter(range(tries)), Path.replace

        def held(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "It is being used by another process")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", held)
        monkeypatch.setattr(disk.rename.retry, "sleep", lambda seconds: None)

    return hold


def test_a_backup_waits_for_a_virus_scanner(scanner, tmp_path):
    scanner(3)

    with copying.replacing(tmp_path / "backup") as partial:
        partial.write_text("whole")

    assert (tmp_path / "backup").read_text() == "whole"


def test_a_backup_gives_up_on_a_file_that_stays_held(scanner, tmp_path):
    scanner(1000)

    with pytest.raises(PermissionError), copying.replacing(tmp_path / "backup"):
        pass

    assert list(tmp_path.iterdir()) == []


def test_a_program_on_loopback_makes_the_port_busy(monkeypatch):
    bind = socket.socket.bind

    def as_on_windows(self, address):
        if address[0] != network.EVERY_INTERFACE:
            bind(self, address)

    monkeypatch.setattr(socket.socket, "bind", as_on_windows)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is busy"):
            require_free(network.EVERY_INTERFACE, port)

    require_free(network.EVERY_INTERFACE, port)


@pytest.mark.parametrize("fault", [ZoneInfoNotFoundError, LookupError, FileNotFoundError])
def test_an_unknown_time_zone_is_utc_and_is_told(fault, monkeypatch, caplog):
    def unknown():
        raise fault

    monkeypatch.setattr(tzlocal, "get_localzone_name", unknown)
    caplog.set_level("WARNING", zone.__name__)

    assert zone.name() == "UTC"
    assert "Set TZ" in caplog.text
