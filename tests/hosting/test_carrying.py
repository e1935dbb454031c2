"""A game goes from SQLite to PostgreSQL and back."""

import json
import shutil

import pytest

from campaign.hall.storage.backups import retention
from tests.hall.storage.files import is_older, name_in, sql
from tests.live.client import Device, start_bout
from tests.server import Server

pytestmark = pytest.mark.usefixtures("needs_postgres")


def contents(path):
    """Every row, and each table's last id."""
    tables = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    names = {name for (name,) in tables} - {"django_migrations", "sqlite_sequence"}
    rows = {
        name: sql(path, f"SELECT {columns(path, name)} FROM {name} ORDER BY 1") for name in names
    }
    last_ids = sql(path, "SELECT * FROM sqlite_sequence WHERE seq > 0")
    return (
        {name: [list(map(parsed, row)) for row in rows[name]] for name in names},
        {name: last for name, last in last_ids if name in names},
    )


def columns(path, table):
    """The key first, and then by name, since a migration adds its column last."""
    found = sql(path, f"SELECT name FROM pragma_table_info('{table}') ORDER BY pk DESC, name")
    return ", ".join(f'"{name}"' for (name,) in found)


def parsed(value):
    """PostgreSQL keeps a JSON object's keys in an order of its own."""
    return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value


@pytest.fixture
def file(practice_data, tmp_path):
    shutil.copy(practice_data / "tiltyard.sqlite3", path := tmp_path / "game.sqlite3")
    sql(path, "UPDATE campaign_campaign SET name = 'From the backup'")
    return path


def test_a_played_game_goes_there_and_back_with_no_id_given_out_twice(server, tmp_path):
    there, back = tmp_path / "there.sqlite3", tmp_path / "back.sqlite3"
    laptop = Server(tmp_path / "laptop", on_postgres=False)
    laptop.run("demo", "--players", "12", "--rounds", "2")
    # As if later bouts had been undone.
    laptop.query("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'jousts_bout'")
    laptop.run("backup", there)

    server.run("restore", there)
    server.run("backup", back)

    for file in (there, back):
        # Each restore begins a new one.
        sql(file, "UPDATE campaign_campaign SET era = ''")
    assert contents(back) == contents(there)
    laptop.run("restore", back)
    server.run("demo", "--campaign", "second", "--players", "8", "--rounds", "1")
    assert server.query("SELECT min(id) > 500 FROM jousts_bout WHERE id >= 500") == [(True,)]


def test_a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(practice, file):
    before = practice.query("SELECT name FROM campaign_campaign")
    refused = practice.run("restore", file, check=False)
    assert "Another Tiltyard is using the database" in refused.stderr
    assert practice.query("SELECT name FROM campaign_campaign") == before

    practice.kill()
    practice.run("restore", file)

    assert practice.query("SELECT name FROM campaign_campaign") == [("From the backup",)]
    kept = retention.newest(practice.data / "backups")
    assert (kept.occasion, name_in(kept.path)) == ("before-restore", before[0][0])


def test_a_row_that_postgres_refuses_leaves_everything_as_it_was(stocked, file, tmp_path):
    sql(file, f"UPDATE campaign_player SET person = '{'x' * 99}'")
    sql(file, "UPDATE sqlite_sequence SET seq = 5000")

    refused = stocked.run("restore", file, check=False)

    assert "too long" in refused.stderr
    assert "Traceback" not in refused.stderr
    stocked.run("backup", after := tmp_path / "after.sqlite3")
    assert contents(after) == contents(retention.newest(stocked.data / "backups").path)


def test_an_upgrade_is_backed_up_as_the_older_release_had_it(stocked):
    stocked.query("DROP TABLE django_session")
    stocked.query("DELETE FROM django_migrations WHERE app = 'sessions'")

    stocked.run("verify")

    [kept] = retention.contents(stocked.data / "backups")
    assert kept.occasion == "before-upgrade"
    assert is_older(kept.path)
    assert stocked.query("SELECT * FROM django_session") == []


def test_the_download_and_the_backup_before_starting_again_hold_the_play(practice, tmp_path):
    control = Device(practice).as_control()
    bout, _ = start_bout(control)
    with control.opener.open(f"{control.origin}/backups/download") as download:
        (saved := tmp_path / "saved").write_bytes(download.read())

    control.post("start-again", confirmed="on")

    assert practice.query("SELECT id FROM jousts_bout") == []
    [kept] = [
        b.path for b in retention.contents(practice.data / "backups") if "again" in b.occasion
    ]
    for path in (saved, kept):
        assert sql(path, "SELECT max(id) FROM jousts_bout") == [(bout,)]
