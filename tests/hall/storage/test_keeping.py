import os
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.hall import phases
from campaign.hall.storage import backups, location
from campaign.hall.storage.backups import copying, folders, retention, scheduler
from campaign.hall.storage.backups.retention import Occasion
from campaign.rules.refusal import Refusal
from tests.hall.storage.files import dump, name_in, occasions, scribble_on, sql


def play_on():
    sql(location.database(), "UPDATE campaign_campaign SET planned_rounds = planned_rounds + 1")


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_each_phase_change_and_the_ending_are_backed_up(data, game, committing):
    with committing():
        game.advance()
    assert occasions(data / "backups") == ["automatic"]

    play_on()
    with committing():
        phases.end(game.control)
    assert occasions(data / "backups") == ["automatic", "automatic"]


@pytest.mark.skipif(not location.has_database(), reason="Only SQLite has databases in memory.")
def test_a_database_in_memory_is_not_backed_up(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backups.soon()

    assert scheduler.settle(30)
    assert list(tmp_path.iterdir()) == []


def test_nobody_waits_for_a_slow_backup_and_those_asked_for_meanwhile_become_one(data, monkeypatch):
    begun, released, copy = threading.Event(), threading.Event(), copying.copy

    def slowly(*paths):
        begun.set()
        assert released.wait(30)
        copy(*paths)

    monkeypatch.setattr(copying, "copy", slowly)
    backups.soon()
    assert begun.wait(30)
    for _ in range(5):
        backups.soon()
    assert retention.contents(data / "backups") == []
    released.set()

    assert scheduler.settle(30)
    assert retention.newest(data / "backups").number == 2


def test_a_backup_is_one_file_with_all_that_is_committed_and_nothing_that_is_not(data):
    with closing(sqlite3.connect(location.database(), isolation_level=None)) as writer:
        writer.execute("UPDATE campaign_campaign SET name = 'Committed'")
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("UPDATE campaign_campaign SET name = 'Half done'")
        made = backups.take(Occasion.ASKED)

    assert list(made.parent.iterdir()) == [made]
    assert name_in(made) == "Committed"
    assert dump(made) == dump(location.database())


def test_a_locked_database_is_a_failure_and_not_a_hang(data, monkeypatch):
    monkeypatch.setattr(copying, "TIMEOUT_SECONDS", 0)
    with closing(sqlite3.connect(location.database(), isolation_level=None)) as other:
        other.execute("PRAGMA locking_mode=EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="locked"):
            backups.take(Occasion.ASKED)


def test_a_damaged_database_leaves_no_file_and_pushes_out_no_good_backup(data, monkeypatch):
    monkeypatch.setattr(retention, "OTHERS_KEPT", 1)
    good = backups.take(Occasion.ASKED)
    scribble_on(location.database())

    with pytest.raises(Refusal, match="damaged"):
        backups.take(Occasion.ASKED)

    assert list(good.parent.iterdir()) == [good]


def test_a_failure_is_told_until_a_backup_succeeds(data):
    (data / "backups").write_text("in the way")
    backups.soon()
    assert occasions(data / "backups") == []
    assert "failed at" in scheduler.troubles()[0]

    (data / "backups").unlink()
    backups.soon()
    assert occasions(data / "backups") == ["automatic"]
    assert scheduler.troubles() == []


def test_routine_backups_push_out_only_the_oldest_of_their_own_kind(data, monkeypatch):
    monkeypatch.setattr(retention, "ROUTINE_KEPT", 2)
    precious = [backups.take(o) for o in (Occasion.MIGRATION, Occasion.RESTORE, Occasion.RESTART)]
    names = "notes.txt", "tiltyard-1.sqlite3", "tiltyard-0001-2020-01-01T000000+0000-mine.sqlite3"
    theirs = [data / "backups" / name for name in names]
    for path in theirs:
        path.touch()

    routine = []
    for _ in range(4):
        play_on()
        routine.append(backups.take(Occasion.ROUTINE))

    assert set((data / "backups").iterdir()) == {*precious, *theirs, *routine[2:]}


def test_many_backups_of_one_moment_push_out_no_earlier_one(data, monkeypatch):
    monkeypatch.setattr(retention, "ROUTINE_KEPT", 2)
    earlier = backups.take(Occasion.ROUTINE)
    play_on()

    repeats = [backups.take(Occasion.ROUTINE) for _ in range(3)]

    assert set(earlier.parent.iterdir()) == {earlier, repeats[-1]}


def test_the_newest_backup_is_kept_though_the_clock_was_put_back(data, monkeypatch):
    monkeypatch.setattr(retention, "ROUTINE_KEPT", 1)
    backups.take(Occasion.ROUTINE)
    play_on()
    last_year = timezone.now() - timedelta(days=365)
    monkeypatch.setattr(timezone, "now", lambda: last_year)

    newest = backups.take(Occasion.ROUTINE)

    assert list(newest.parent.iterdir()) == [newest]


def test_what_a_crash_left_half_written_is_swept_up_but_not_a_copy_in_progress(data):
    (data / "backups").mkdir()
    abandoned, current = (data / "backups" / copying.PARTIAL.format(n) for n in (1, 2))
    abandoned.touch()
    current.touch()
    os.utime(abandoned, (0, 0))

    made = backups.take(Occasion.ROUTINE)

    assert set(made.parent.iterdir()) == {made, current}


def test_every_kind_of_backup_goes_to_the_second_folder_too(data, stick):
    scheduler.choose_second(stick)
    backups.soon()
    backups.take(Occasion.RESTART)

    assert occasions(folders.second()) == ["before-starting-again", "automatic", "by-hand"]
    assert folders.second().parent == stick
    assert dump(retention.newest(folders.second()).path) == dump(location.database())


def test_an_unplugged_stick_is_told_at_once_is_not_remade_and_stops_no_backup(data, stick):
    scheduler.choose_second(stick)
    pocket = stick.rename(stick.with_name("pocket"))
    # Linux can leave the empty mount point behind.
    stick.mkdir()
    assert "Is the stick plugged in?" in scheduler.troubles()[0]

    backups.soon()
    assert occasions(data / "backups") == ["automatic"]
    assert list(stick.iterdir()) == []

    stick.rmdir()
    pocket.rename(stick)
    assert "failed at" in scheduler.troubles()[0]
    backups.soon()
    assert occasions(folders.second()) == ["automatic", "by-hand"]
    assert scheduler.troubles() == []


def test_the_stick_gets_its_copy_when_the_laptop_cannot_keep_one(data, stick):
    scheduler.choose_second(stick)
    (data / "backups").write_text("in the way")

    backups.soon()

    assert occasions(folders.second()) == ["automatic", "by-hand"]
