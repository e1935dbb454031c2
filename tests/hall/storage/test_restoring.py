import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from campaign.hall.storage import location
from campaign.hall.storage.backups import retention
from tests.hall.storage.files import (
    dump,
    everything_in,
    is_older,
    make_newer,
    make_older,
    name_in,
    scribble_on,
    sql,
)


def play_in(path):
    """All but the era, which a restore changes."""
    [(era,)] = sql(path, "SELECT era FROM campaign_campaign")
    return [line.replace(era, "") for line in dump(path)]


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def overwrite(path):
    path.write_text("House,Player\n" * 500)


def make_foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def running(statement):
    return lambda path: sql(path, statement)


UNFIT = {
    "missing": (lambda path: path.unlink(), "Cannot read"),
    "empty": (lambda path: path.write_bytes(b""), "not a Tiltyard backup"),
    "text": (overwrite, "not a Tiltyard backup"),
    "another program's": (make_foreign, "not a Tiltyard backup"),
    "cut short": (cut_short, "is damaged"),
    "scribbled on": (scribble_on, "is damaged"),
    "without a table": (running("DROP TABLE jousts_pass"), "is damaged"),
    "without its Houses": (running("DELETE FROM campaign_house"), "is damaged"),
    "unbalanced": (running("UPDATE campaign_purse SET renown = 99"), "do not add up"),
    "newer": (make_newer, "newer release"),
}


@pytest.mark.parametrize(("spoil", "sentence"), UNFIT.values(), ids=UNFIT)
def test_an_unfit_file_is_refused_and_nothing_is_touched(data, backup, spoil, sentence):
    spoil(backup)
    before = everything_in(data.parent)

    with pytest.raises(CommandError, match=sentence):
        call_command("restore", backup)

    assert everything_in(data.parent) == before


def test_what_a_restore_replaces_is_backed_up_and_can_be_restored_in_its_turn(data, backup):
    before = play_in(location.database())
    call_command("restore", backup)
    assert play_in(location.database()) == play_in(backup) != before

    [kept] = retention.contents(data / "backups")
    assert kept.occasion == "before-restore"
    call_command("restore", kept.path)
    assert play_in(location.database()) == before


def test_nothing_is_restored_unless_what_is_there_can_be_backed_up(data, backup):
    (data / "backups").write_text("in the way")
    before = dump(location.database())

    with pytest.raises(CommandError, match=r"The backup to .* failed"):
        call_command("restore", backup)

    assert dump(location.database()) == before


def test_an_older_backup_is_migrated_on_its_way_in_and_is_itself_left_alone(data, backup):
    make_older(backup)
    before = backup.read_bytes()

    call_command("restore", backup)

    assert name_in(location.database()) == "From the backup"
    assert not is_older(location.database())
    assert backup.read_bytes() == before


@pytest.mark.parametrize("spoil", [overwrite, cut_short, scribble_on])
def test_a_damaged_database_is_set_aside_with_its_journal(data, backup, spoil, capsys):
    spoil(location.database())
    (data / "tiltyard.sqlite3-wal").write_text("the last actions")
    damaged = {path.name: content for path, content in everything_in(data).items()}

    call_command("restore", backup)

    [aside] = data.glob("damaged-*")
    assert {path.name: content for path, content in everything_in(aside).items()} == damaged
    assert str(aside) in capsys.readouterr().out
    assert play_in(location.database()) == play_in(backup)


def test_a_database_from_a_dead_laptop_brings_the_actions_in_its_journal(data, backup):
    with closing(sqlite3.connect(backup, isolation_level=None)) as unclosed:
        unclosed.execute("PRAGMA journal_mode=WAL")
        unclosed.execute("UPDATE campaign_campaign SET name = 'At the last moment'")
        call_command("restore", backup)

    assert name_in(location.database()) == "At the last moment"


@pytest.mark.parametrize(
    ("target", "sentence"),
    [(".", "is a folder"), ("no/such", "Cannot back up"), ("tiltyard.sqlite3", "database in use")],
)
def test_a_backup_to_the_wrong_place_is_refused(data, target, sentence):
    before = everything_in(data)

    with pytest.raises(CommandError, match=sentence):
        call_command("backup", data / target)

    assert everything_in(data) == before


def test_a_restore_begins_a_new_era(data, backup):
    call_command("restore", backup)

    era = "SELECT era FROM campaign_campaign"
    assert sql(location.database(), era) != sql(backup, era)
