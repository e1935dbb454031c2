"""What users stored with a release opens whole: its JSON, history, cards and open bouts."""

import pytest

from tests import postgres
from tests.hall.storage.files import sql
from tests.live.client import Device
from tests.releases import reading
from tests.releases.client import Client
from tests.releases.release import ask, pinned
from tests.server import Server

HISTORY = "SELECT id, sentence, recorded_by FROM campaign_action"


def opens_whole(release, server, tmp_path):
    stored = release.stored
    server.environment["TZ"] = "UTC"
    server.start()
    ada = Client(server)
    assert ada.post("/sign-in", {"username": "Ada", "password": stored["password"]}).status == 302

    for path, old in stored["answers"].items():
        assert list(reading.losses(old, reading.content_of(ada.get(path)), path)) == []
    history = sql(release.unpack_backup(tmp_path / "as-it-was"), HISTORY)
    assert set(history) - set(server.query(HISTORY)) == set()
    for card in stored["cards"]:
        by_link = Client(server).get(f"/p/{card['link']}")
        by_code = Client(server).post("/join", {"code": card["code"]})
        assert by_link.getheader("Location") == by_code.getheader("Location") == card["opens"]
    for address, lines in stored["quick_tilts"].items():
        words = reading.words(Client(server).get(address).body.decode())
        assert [line for line in lines if line not in words] == []
    # Control's browser follows a player's link too, and so can open every page.
    for page in release.interface.get("pages", ()):
        path = page.replace("SLUG", "spring").replace("ID", "1")
        assert ada.get(path.replace("LINK", stored["cards"][0]["link"])).status < 400, page


def plays_on(server):
    """Every bout that was left under way is called, and the ledgers still add up."""
    ada = Device(server).as_control()
    under_way = server.query(
        "SELECT DISTINCT slug, bout_id FROM jousts_stake"
        " JOIN campaign_action a ON a.id = action_id JOIN campaign_campaign c ON c.id = campaign_id"
        " WHERE 'bout:' || bout_id NOT IN (SELECT about FROM campaign_settlement)"
    )
    assert under_way
    for slug, bout in under_way:
        ada.slug = slug
        status, answer = ada.post(f"/c/{slug}/bouts/{bout}/call", winner=0, take_over="yes")
        assert status == 200, answer
    server.run("verify")


def keeps_its_rules(release, server, tmp_path):
    """Its battles are revealed, and a ruling that it never saved is the default of its day."""
    was = release.unpack_backup(tmp_path / "with-its-rulings")
    saved = dict(sql(was, rulings := "SELECT campaign_id, staked_infamy FROM jousts_rulings"))
    campaigns = [pk for (pk,) in sql(was, "SELECT id FROM campaign_campaign")]
    assert dict(server.query(rulings)) == {pk: saved.get(pk, "loser") for pk in campaigns}
    assert set(campaigns) - set(saved)
    revealed = server.query("SELECT battle_id FROM campaign_revelation")
    assert sorted(revealed) == sorted(sql(was, "SELECT id FROM campaign_battle")) != []


@pytest.mark.thorough
def test_an_organiser_still_reads_every_campaign_and_owns_nothing(game):
    add = "INSERT INTO campaign_account (name, password, role, is_active) VALUES (?, '', ?, 1)"
    game.query(add, "Oriane", "organiser")

    game.run("verify")

    hers = "SELECT r.role, is_owner FROM campaign_campaignrole r JOIN campaign_account a"
    roles = game.query(f"{hers} ON a.id = account_id WHERE name = 'Oriane'")
    assert roles == [("organiser", 0)] * len(game.query("SELECT id FROM campaign_campaign"))


def test_a_data_folder_opens_whole_and_plays_on(release, game, tmp_path):
    opens_whole(release, game, tmp_path)
    keeps_its_rules(release, game, tmp_path)
    plays_on(game)

    assert game.query("PRAGMA foreign_key_check") == []


@pytest.mark.thorough
def test_every_purse_holder_and_banner_is_as_it_was_stored(release, game):
    assert game.run("verify", check=False).returncode == 0
    assert ask("possessions.py", game) == release.possessions


@pytest.mark.thorough
def test_a_pass_that_was_left_half_ridden_is_finished_from_its_stored_seal(server):
    pinned()[1].unpack_data(server.data)
    server.start()
    ada, phone = Device(server, "spring").as_control(), Device(server, "spring").as_player("Jérôme")

    assert phone.post("ledger/bouts/9/seal", number=1, count=1, face=2)[0] == 200
    assert ada.post("bouts/9/lift", number=1, showing_0=1, showing_1=0)[0] == 200
    assert server.query("SELECT number FROM jousts_pass WHERE bout_id = 9") == [(1,)]


@pytest.mark.thorough
def test_the_upgrade_keeps_a_disputed_holder_as_a_hand_over_and_makes_facts_of_sentences(server):
    """Release 2 left Highford with Hugh, though its battle was corrected to Gawain."""
    pinned()[1].unpack_data(server.data)

    server.run("verify")

    by_the_upgrade = "SELECT kind, sentence FROM campaign_action WHERE recorded_by = 'The upgrade'"
    kept = "as it stood before the upgrade."
    assert server.query(by_the_upgrade) == [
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

    opens_whole(release, server, tmp_path)
    plays_on(server)


@pytest.mark.thorough
def test_a_card_reissued_after_the_upgrade_outlives_restoring_the_releases_backup(
    release, game, tmp_path
):
    game.start()
    Device(game, "spring").as_control().post("players/1/reissue")
    game.kill()
    reissued = game.query(card := "SELECT link, code FROM campaign_player WHERE id = 1")

    game.run("restore", backup := release.unpack_backup(tmp_path / "game.sqlite3"))

    assert game.query(card) == reissued != sql(backup, card)


@pytest.mark.thorough
@pytest.mark.skipif(
    not postgres.IS_GIVEN, reason="No PostgreSQL: set TEST_DATABASE_URL, as .ci/run does."
)
def test_a_backup_restores_into_postgresql_and_plays_on(release, tmp_path):
    with Server(tmp_path / "data", on_postgres=True) as server:
        server.run("restore", release.unpack_backup(tmp_path / "game.sqlite3"))

        opens_whole(release, server, tmp_path)
        plays_on(server)
