"""A restore takes play back, and nothing else. These run on either database."""

import re

import pytest

from tests.live.client import Device
from tests.server import Server

pytestmark = pytest.mark.thorough


def is_in(device, page):
    """Whoever is signed out is sent to another page."""
    with device.opener.open(f"{device.origin}{device.home}{page}") as answer:
        return answer.url == device.origin + device.home + page


def award(control, reason):
    status, _ = control.post("purses/award", players=1, renown=1, reason=reason, deed="award")
    assert status == 200
    return control.server.query("SELECT max(id) FROM campaign_action")[0][0]


def id_of(server, name):
    return server.query("SELECT id FROM campaign_account WHERE name = ?", name)[0][0]


def card(server, pk):
    return server.query("SELECT link, code FROM campaign_player WHERE id = ?", pk)[0]


def restart_from(server, file):
    server.kill()
    said = server.run("restore", file).stdout
    server.start()
    return said


def test_who_may_come_in_is_as_it_was_before_the_restore(practice, tmp_path):
    ada = Device(practice).as_control()
    bea, cal, dee = (ada.invite(name, "control") for name in ("Bea", "Cal", "Dee"))
    names = [name for (name,) in practice.query("SELECT name FROM campaign_player ORDER BY id")]
    thief, bystander = (Device(practice).as_player(name) for name in names[:2])
    stolen = card(practice, thief.id)
    practice.run("backup", file := tmp_path / "game.sqlite3")
    ada.post(f"/control/{id_of(practice, 'Bea')}/dismiss")
    ada.post(f"team/{id_of(practice, 'Cal')}/role", role="organiser")
    dee.post("/control/password", password="a later password")
    ada.post(f"players/{thief.id}/reissue")
    owner, newcomer = Device(practice).as_player(names[0]), ada.invite("Eve")
    assert card(practice, thief.id) != stolen

    said = restart_from(practice, file)

    assert [is_in(one, "desk") for one in (ada, bea, dee, newcomer)] == [True, False, True, False]
    assert [is_in(one, "ledger") for one in (thief, owner, bystander)] == [False, True, True]
    assert (cal.get("desk")[0], cal.post("clock/start")[0]) == (200, 403)
    assert "No player has that code" in thief.submit("/join", code=stolen[1])[1]
    assert "Bea stays closed" in said
    assert "Cal keeps its newer role" in said
    assert "No play was dropped" in said
    assert "Eve is not in the backup" in said
    assert f"newer cards stay in use for {names[0]}." in said


def test_it_says_what_it_drops_and_an_undo_from_before_finds_nothing(practice, tmp_path):
    ada = Device(practice).as_control()
    practice.run("backup", file := tmp_path / "game.sqlite3")
    dropped = award(ada, "For a song")
    practice.run("demo", "--campaign", "second", "--players", "8", "--rounds", "0")

    said = restart_from(practice, file)
    later = award(ada, "For a dance")

    assert re.search(r"Dropped 1 action of .*\n.*For a song", said)
    assert "Dropped the whole of" in said
    assert later > dropped
    assert ada.post(f"history/{dropped}/undo")[0] == 404
    assert ada.post(f"history/{later}/undo")[0] == 200


def test_a_spare_laptop_that_was_rehearsed_on_takes_the_newer_cards(practice, tmp_path):
    ada, file = Device(practice).as_control(), tmp_path / "game.sqlite3"
    ada.invite("Bea")
    practice.run("backup", file)
    with Server(tmp_path / "spare") as spare:
        restart_from(spare, file)
        award(Device(spare).as_control("Bea"), "A rehearsal")
        ada.post(f"/control/{id_of(practice, 'Bea')}/dismiss")
        ada.post("players/1/reissue")
        practice.run("backup", file)

        restart_from(spare, file)

        assert card(spare, 1) == card(practice, 1)
        assert spare.query("SELECT name FROM campaign_account WHERE is_active") == [("Ada",)]


def test_another_laptops_accounts_and_cards_change_nothing_in_the_game(practice, tmp_path):
    Device(practice).as_control()
    practice.run("backup", file := tmp_path / "game.sqlite3")
    with Server(tmp_path / "spare") as spare:
        spare.run("demo", "--players", "8", "--rounds", "0")
        spare.start()
        namesake = Device(spare).as_control()
        namesake.post("/control/password", password="the spare’s own")
        namesake.post("players/1/reissue")
        before = file.read_bytes()
        assert "Did you mean" in spare.run("backup", file, check=False).stderr
        assert file.read_bytes() == before

        restart_from(spare, file)

        passwords = "SELECT password FROM campaign_account"
        assert spare.query(passwords) == practice.query(passwords)
        assert card(spare, 1) == card(practice, 1)
        assert not is_in(namesake, "desk")
