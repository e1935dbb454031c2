"""What a backup may replace, what it leaves out, and who may read it."""

import os
import shutil

import pytest
from django.core.management import CommandError, call_command

from campaign.hall.storage import backups, location
from campaign.hall.storage.backups import folders, holdings, retention, scheduler
from campaign.hall.storage.backups.retention import Occasion
from tests.hall.storage.files import record, sql

SESSION = "k" * 32
INVITATION = "d" * 64


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def give_other_keys(path):
    """As another laptop's game has: the same ids, and no more of them."""
    sql(path, "UPDATE campaign_action SET key = 'other-' || id")


PRECIOUS = {
    "later play": (record, "holds 1 action that .* Did you mean “tiltyard restore”"),
    "another game": (give_other_keys, "Did you mean"),
    "damaged": (cut_short, "not a backup that can be read"),
    "a spreadsheet": (lambda path: path.write_text("House,Player"), "not a backup"),
    "left open": (lambda path: path.with_name(f"{path.name}-wal").touch(), "left open"),
}


@pytest.mark.parametrize(("change", "sentence"), PRECIOUS.values(), ids=PRECIOUS)
def test_a_file_that_may_hold_other_play_is_not_overwritten(data, backup, change, sentence):
    change(backup)
    before = backup.read_bytes()

    with pytest.raises(CommandError, match=sentence):
        call_command("backup", backup)

    assert backup.read_bytes() == before


def test_an_empty_file_and_then_ones_own_earlier_backup_are_overwritten(data, tmp_path):
    (file := tmp_path / "game.sqlite3").touch()

    for _ in range(2):
        record(location.database())
        call_command("backup", file)
        assert holdings.play(file) == holdings.play(location.database())


def test_no_backup_has_a_trace_of_a_sign_in_or_an_invitation(data, stick, laptop, tmp_path):
    sql(
        location.database(),
        "PRAGMA secure_delete=OFF",
        f"INSERT INTO django_session VALUES ('{SESSION}', '', '2099-01-01')",
        # Saving it again leaves its key in a part of the file that is no longer in use.
        f"UPDATE django_session SET session_data = '{'x' * 3000}'",
        "INSERT INTO campaign_invitation (digest, role, expires)"
        f" VALUES ('{INVITATION}', 'control', '2099-01-01')",
    )
    scheduler.choose_second(stick)
    call_command("backup", file := tmp_path / "game.sqlite3")
    files = [file, backups.take(Occasion.ASKED), retention.newest(folders.second()).path]

    for content in (laptop.get("/backups/download").content, *(one.read_bytes() for one in files)):
        assert b"campaign_action" in content
        assert SESSION.encode() not in content
        assert INVITATION.encode() not in content


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions.")
@pytest.mark.thorough
def test_our_files_are_private_in_a_folder_that_was_already_there(server, practice_data, tmp_path):
    def open_to_others():
        ours = [*server.data.rglob("*.sqlite3*"), *tmp_path.glob("game.*")]
        assert ours
        return [path.name for path in ours if path.stat().st_mode & 0o077]

    server.data.mkdir(mode=0o755)
    server.run("migrate")
    assert open_to_others() == []

    shutil.copytree(practice_data, server.data, dirs_exist_ok=True)
    for path in server.data.rglob("*.sqlite3"):
        path.chmod(0o644)
    server.start()
    server.run("backup", tmp_path / "game.sqlite3")
    server.run("export", "--campaign", "practice", "--output", tmp_path / "game.xlsx")
    assert open_to_others() == []
