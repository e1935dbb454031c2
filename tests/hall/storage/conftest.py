import shutil

import pytest
from django.db import connection

from campaign.hall.storage import location
from campaign.hall.storage.backups import copying, scheduler
from tests import postgres
from tests.hall.storage.files import sql
from tests.server import Server


@pytest.fixture(scope="session")
def database_file(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Of some campaign. The tests' own database is quicker to copy than a new one is to make."""
    if postgres.IS_GIVEN:
        return request.getfixturevalue("practice_data") / "tiltyard.sqlite3"
    path = tmp_path_factory.mktemp("standing") / "tiltyard.sqlite3"
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])
    return path


@pytest.fixture
def data(db, tmp_path, settings, monkeypatch, database_file):
    """A data folder with a database file to copy, since the tests' own database is in memory."""
    settings.DATA_DIR = data = tmp_path / "laptop"
    data.mkdir()
    shutil.copy(database_file, data)
    monkeypatch.setattr(location, "database", lambda: data / "tiltyard.sqlite3")
    monkeypatch.setattr(location, "has_database", lambda: True)
    yield data
    assert scheduler.settle(30)


@pytest.fixture
def server(tmp_path):
    """On SQLite whatever the other tests use, since these look at its files."""
    with Server(tmp_path / "data", on_postgres=False) as server:
        yield server


@pytest.fixture
def stick(tmp_path):
    (path := tmp_path / "Ada’s stick").mkdir()
    return path


@pytest.fixture
def backup(tmp_path, database_file):
    """With a mark by which to tell it from the data it replaces."""
    copying.copy(database_file, path := tmp_path / "game.sqlite3")
    sql(path, "UPDATE campaign_campaign SET name = 'From the backup'")
    return path
