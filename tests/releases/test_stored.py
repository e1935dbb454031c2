"""What users stored with a release opens whole: its JSON, history, cards and open bouts."""

import pytest

from tests import postgres
from tests.releases.mended import UPGRADE
from tests.releases.release import ask, pinned
from tests.releases.replay import replay
from tests.server import Server


def test_a_data_folder_opens_whole_and_plays_on(release, game):
    replay(release.steps("reopening"), game)

    assert game.query("PRAGMA foreign_key_check") == []


@pytest.mark.thorough
def test_every_purse_holder_and_banner_is_as_it_was_stored(release, game):
    assert game.run("verify", check=False).returncode == 0
    assert ask("possessions.py", game) == release.possessions


@pytest.mark.thorough
def test_the_upgrade_keeps_a_disputed_holder_as_a_hand_over_and_makes_facts_of_sentences(server):
    """Release 2 left Highford with Hugh, though its battle was corrected to Gawain."""
    pinned()[1].unpack_data(server.data)

    server.run("verify")

    said = server.query("SELECT kind, sentence FROM campaign_action WHERE recorded_by = ?", UPGRADE)
    kept = "as it stood before the upgrade."
    assert said == [
        ("land", f"Highford stays with Hugh, {kept}"),
        ("banner", f"For this round, the Westmere banner stays with Thyra, {kept}"),
    ]
    renamed = set(server.query("SELECT old, new FROM campaign_renaming"))
    assert {("A Page", "Wat"), ("A Stranger", "The Red Knight"), ("Mod", "Maud")} <= renamed
    wat = f"player:{server.player('Wat')[0]}"
    turns = "SELECT is_retired FROM campaign_retirement WHERE member = ? ORDER BY id"
    assert server.query(turns, wat) == [(1,), (0,)]


@pytest.mark.thorough
def test_a_backup_restores_whole_and_plays_on(release, server, tmp_path):
    server.run("restore", release.unpack_backup(tmp_path / "game.sqlite3"))

    replay(release.steps("reopening"), server)

    assert server.run("verify", check=False).returncode == 0


@pytest.mark.thorough
@pytest.mark.skipif(
    not postgres.IS_GIVEN, reason="No PostgreSQL: set TEST_DATABASE_URL, as .ci/run does."
)
def test_a_backup_restores_into_postgresql_and_plays_on(release, tmp_path):
    with Server(tmp_path / "data", on_postgres=True) as server:
        server.run("restore", release.unpack_backup(tmp_path / "game.sqlite3"))

        replay(release.steps("reopening"), server)

        assert server.run("verify", check=False).returncode == 0
