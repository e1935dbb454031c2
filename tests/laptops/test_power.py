"""Power cuts, and sleep."""

import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db.utils import ConnectionHandler

from campaign.config import hosting
from campaign.hall.storage.backups import copying


def test_sqlite_is_told_to_reach_the_disk_on_a_mac_too(tmp_path, django_db_blocker):
    database = ConnectionHandler({"default": hosting.database("", tmp_path)})["default"]

    with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.skipif(sys.platform == "win32", reason="It cannot flush a folder")
def test_a_mac_flushes_a_backup_fully_before_and_after_naming_it(tmp_path, monkeypatch):
    backup, calls = tmp_path / "backup", []
    fcntl = SimpleNamespace(
        F_FULLFSYNC="full", fcntl=lambda descriptor, how: calls.append((how, backup.exists()))
    )
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")

    with copying.replacing(backup):
        pass

    assert calls == [("full", False), ("full", True)]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("pretence", "said"),
    [("WAKEPY_FAKE_SUCCESS", "held off"), ("WAKEPY_FORCE_FAILURE", "turn it off yourself")],
)
def test_serve_says_whether_it_keeps_the_laptop_awake(stocked, pretence, said):
    stocked.environment[pretence] = "1"

    stocked.start()

    _data_folder, sleep = next(stocked.process.stdout), next(stocked.process.stdout)
    assert said in sleep
