"""Restoring a backup from the browser, while the server runs and screens are open."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request

import pytest
from websockets.exceptions import ConnectionClosed

from campaign.hall.live.room import SIGNED_OUT
from tests.live.client import Device, catch_up, hear
from tests.server import Server

pytestmark = pytest.mark.thorough

TICKET = re.compile(r'action="(/backups/restore/\w+/confirm)"')


def upload(control, content, name="game.sqlite3"):
    """The page that answers."""
    control.get("/backups/restore")
    part = f'--x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x", "X-CSRFToken": control.token}
    body = part.encode() + content + b"\r\n--x--\r\n"
    with control.opener.open(Request(f"{control.origin}/backups/restore", body, headers)) as page:
        return page.read().decode()


def backup_of(server, tmp_path):
    server.run("backup", file := tmp_path / "game.sqlite3")
    return file.read_bytes()


def award(control, renown, reason="A song"):
    players = control.server.query(
        "SELECT min(p.id) FROM campaign_player p JOIN campaign_campaign c ON c.id = campaign_id"
        " WHERE slug = ?",
        control.slug,
    )[0]
    answer = control.post(
        "purses/award", players=players, renown=renown, reason=reason, deed="award"
    )
    assert answer[0] == 200, answer


def standings(control):
    return control.get(f"/api/v1/campaigns/{control.slug}/standings")[1]


def test_the_preview_says_what_would_go_and_open_screens_follow_the_restore(practice, tmp_path):
    control, phone = Device(practice).as_control(), Device(practice).as_player("Maud")
    award(control, 40)
    before, backup = standings(control), backup_of(practice, tmp_path)
    award(control, 7, "A mistake")
    after = standings(control)

    with phone.watch(f"purse-{phone.id}", "leaders-0") as socket:
        shown = catch_up(socket, practice)
        preview = upload(control, backup)
        assert "The Practice Tourney" in preview
        assert "1 action of" in preview
        assert "A mistake" in preview
        assert standings(control) == after

        status, report = control.submit(TICKET.search(preview)[1])
        while not (pushed := hear(socket)[1]):
            pass

    assert status == 200
    assert "Dropped 1 action of The Practice Tourney" in report
    assert standings(control) == before != after
    assert "leaders-0" in pushed
    assert pushed not in shown
    award(control, 1)
    assert "sound" in practice.run("verify").stdout
    assert "Before a restore" in control.get("/backups")[1]


def test_a_restore_that_is_sent_twice_is_done_once(practice, tmp_path):
    control = Device(practice).as_control()
    confirm = TICKET.search(upload(control, backup_of(practice, tmp_path)))[1]

    with ThreadPoolExecutor(2) as both:
        answers = list(both.map(control.submit, [confirm] * 2))
    award(control, 5)
    played = standings(control)
    answers.append(control.submit(confirm))

    assert all("The backup is restored" in page for _, page in answers)
    assert standings(control) == played


def test_one_campaign_comes_back_and_the_other_plays_on(practice, tmp_path):
    practice.run("demo", "--campaign", "other", "--players", 8, "--rounds", 0)
    control = Device(practice).as_control()
    other = Device(practice.new_welcome(), "other").as_control()
    before, backup = standings(control), backup_of(practice, tmp_path)
    referee = control.invite("Rae", "referee")
    award(control, 7)
    award(other, 9)
    since = standings(other)

    preview = upload(control, backup)
    [(pk,)] = practice.query("SELECT id FROM campaign_campaign WHERE slug = 'practice'")
    _, report = control.submit(TICKET.search(preview)[1], only=pk)

    assert "Restore only this" in preview
    assert "Dropped 1 action" in report
    assert (standings(control), standings(other)) == (before, since)
    assert referee.get("orders")[0] == 200
    award(control, 1)
    award(other, 1)
    assert practice.run("verify").returncode == 0


def test_a_deleted_campaign_comes_back_beside_a_newer_one(practice, tmp_path):
    control = Device(practice).as_control()
    before, backup = standings(control), backup_of(practice, tmp_path)
    [(pk, revision)] = practice.query("SELECT id, revision FROM campaign_campaign")
    control.post("/campaigns/new", name="Autumn")
    assert control.post("delete", name="The Practice Tourney", revision=revision)[0] == 200

    control.submit(TICKET.search(upload(control, backup))[1], only=pk)

    assert standings(control) == before
    assert control.get("/c/autumn/set-up")[0] == 200


def test_another_laptops_backup_keeps_its_restorer_in_and_nobody_else(practice, tmp_path):
    theirs = Device(practice).as_control("Ada")
    theirs.invite("Rae", "referee")
    backup = backup_of(practice, tmp_path)
    with Server(tmp_path / "second") as second:
        second.run("demo", "--campaign", "trial", "--players", 8, "--rounds", 0)
        second.start()
        bea = Device(second, "trial").as_control("Bea")
        # She has the id that Rae has in the backup, and the same role in a campaign of the same id.
        cal = bea.invite("Cal", "referee")
        preview = upload(bea, backup)
        assert "Restore only this" not in preview
        assert "The whole of" in preview
        refused = bea.submit(TICKET.search(preview)[1], only=1)

        with cal.watch("board-0") as referee, Device(second, "trial").watch("clock-0") as herald:
            hear(referee), hear(herald)
            _, report = bea.submit(TICKET.search(preview)[1])
            for socket in (referee, herald):
                with pytest.raises(ConnectionClosed) as closed:
                    [hear(socket) for _ in range(20)]
                assert closed.value.rcvd.code == SIGNED_OUT

        assert refused[0] == 422
        assert "Everyone else signs in afresh" in report
        assert "Bea" in bea.get("/")[1]
        assert bea.get("/api/v1/campaigns/practice/standings")[1] == standings(theirs)
        assert "Sign in" in cal.get("/c/practice/board")[1]


def test_a_backup_is_chosen_from_the_list_and_a_wrong_file_changes_nothing(practice):
    control = Device(practice).as_control()
    control.post("/backups/now")
    before = standings(control)

    listed = re.search(r'name="listed"\s+value="(\w+)"', control.get("/backups/restore")[1])[1]

    assert "What it holds" in control.submit("/backups/restore", listed=listed)[1]
    assert "no longer there" in control.submit("/backups/restore", listed="/etc/passwd")[1]
    assert "Choose a file first" in control.submit("/backups/restore")[1]
    assert "“cast.csv” is not a Tiltyard backup" in upload(control, b"House,Player", "cast.csv")
    assert "is damaged" in upload(control, b"SQLite format 3\0" + bytes(20 * 2**20))
    assert standings(control) == before
