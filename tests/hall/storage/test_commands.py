"""The real commands, on real data folders."""

import shutil

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.hall.storage import databases, schema
from campaign.hall.storage.backups import retention
from tests.hall.storage.files import dump, is_older, make_older, name_in, occasions
from tests.server import Server, free_port

pytestmark = pytest.mark.thorough


@pytest.fixture
def database(server, practice_data):
    """The practice campaign in the server's folder, with no backups yet."""
    server.data.mkdir()
    shutil.copy(practice_data / "tiltyard.sqlite3", server.data)
    return server.data / "tiltyard.sqlite3"


def refusal(server, *arguments):
    done = server.run(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_command_finishes_its_backups_before_it_exits(practice_data):
    [kept] = (practice_data / "backups").iterdir()

    assert dump(kept) == dump(practice_data / "tiltyard.sqlite3")


def test_a_served_folder_is_kept_from_others_until_the_server_is_killed(server, database, backup):
    server.start()
    make_older(database)
    before = dump(database)
    serve = ["serve", "--host", "127.0.0.1", "--port", free_port(), "--no-browser"]

    for command in (serve, ["restore", backup], ["verify"], ["migrate"]):
        assert "Another Tiltyard is using the data folder" in refusal(server, *command)
    assert dump(database) == before

    server.kill()
    server.run("restore", backup)
    assert name_in(database) == "From the backup"


def test_a_migration_is_backed_up_first_and_does_not_run_otherwise(server, database):
    make_older(database)
    (server.data / "backups").write_text("in the way")
    assert "failed" in refusal(server, "verify")
    assert is_older(database)

    (server.data / "backups").unlink()
    server.run("verify")

    assert occasions(server.data / "backups") == ["before-upgrade"]
    assert is_older(retention.newest(server.data / "backups").path)
    assert not is_older(database)


def test_a_new_database_is_what_replaying_every_migration_would_make(db, server, tmp_path):
    def layout(folder):
        with databases.use_connection(databases.sqlite_file(folder / "tiltyard.sqlite3")) as its:
            ask, cursor = its.introspection, its.cursor()
            tables = {
                table: (
                    {column.name: column for column in ask.get_table_description(cursor, table)},
                    sorted(map(repr, ask.get_constraints(cursor, table).values())),
                )
                for table in ask.table_names()
            }
            return tables, schema.applied()

    server.run("verify")
    with Server(tmp_path / "replayed") as replayed:
        replayed.run("migrate")

    assert layout(server.data) == layout(replayed.data)


def test_a_folder_from_a_newer_release_is_not_used(data):
    MigrationRecorder(connection).record_applied("campaign", "to_come")

    with pytest.raises(CommandError, match="newer release"):
        call_command("link")


def test_a_damaged_folder_says_how_to_rescue_it(server, database):
    database.write_text("not a database" * 100)

    assert "tiltyard restore FILE" in refusal(server, "verify")


def test_backup_typed_for_restore_on_a_new_laptop_spares_the_file(server, backup):
    server.run("migrate")

    assert "Did you mean" in refusal(server, "backup", backup)
    assert name_in(backup) == "From the backup"
    assert occasions(server.data / "backups") == []
