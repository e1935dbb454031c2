"""Several processes, one game."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.config.hosting import POOLED_CONNECTIONS
from campaign.hall.storage.advisory import IN_USE
from tests.hosting.waiting import until
from tests.live.client import Device, catch_up, hear
from tests.server import Server

pytestmark = pytest.mark.usefixtures("needs_postgres")

WITHOUT_A_HEARTBEAT = """
import os, django
from unittest import mock
os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
django.setup()
mock.patch("campaign.hall.live.hub.HEARTBEAT_SECONDS", 86400).start()
from campaign.config.cli import main
main()
"""


def award(control, phone, reason):
    answer = control.post("purses/award", players=phone.id, renown=1, reason=reason, deed="award")
    assert answer[0] == 200
    assert control.server.query("SELECT 1 FROM campaign_ledgerline WHERE reason = ?", reason)


def test_a_board_on_one_learns_of_a_phone_on_the_other(stocked, redis):
    with Server(stocked.data) as other:
        for server in (other, stocked):
            server.environment["REDIS_URL"] = redis.url
            server.start()
        control, maud = Device(stocked).as_control(), Device(other).as_player("Maud")

        def overview():
            return control.get(f"players/{maud.id}/overview")[1]

        with control.watch("needs-0") as board:
            hear(board)
            assert "no phone connected" in overview()
            with maud.watch(f"news-{maud.id}"):
                until(lambda: "no phone connected" not in overview())
                assert "phone connected" in overview()


def test_a_tap_on_one_reaches_a_phone_on_the_other_by_redis_even_after_it_restarts(stocked, redis):
    with Server(stocked.data) as other:
        # So that only Redis can tell it of a tap.
        other.program = [sys.executable, "-c", WITHOUT_A_HEARTBEAT]
        for server in (other, stocked):
            server.environment["REDIS_URL"] = redis.url
            server.start()
        control, maud = Device(stocked).as_control(), Device(other).as_player("Maud")

        with maud.watch(f"news-{maud.id}") as socket:
            hear(socket)
            until(redis.groups)
            award(control, maud, "Before")
            assert "Before" in hear(socket)[1]

            redis.kill()
            award(control, maud, "Meanwhile")
            redis.start()
            until(redis.groups)
            award(control, maud, "Afterwards")

            # In the very next frame: without Redis, nothing was pushed.
            _, pushed = hear(socket)
            assert "Meanwhile" in pushed
            assert "Afterwards" in pushed


def test_a_tap_is_answered_and_heard_while_redis_hangs(stocked, redis):
    stocked.environment["REDIS_URL"] = redis.url
    stocked.start()
    control, maud = Device(stocked).as_control(), Device(stocked).as_player("Maud")
    with maud.watch(f"news-{maud.id}") as socket:
        until(redis.groups)
        redis.process.send_signal(signal.SIGSTOP)

        award(control, maud, "Unannounced")

        assert "Unannounced" in catch_up(socket, stocked)


def test_two_may_start_together_on_an_empty_database_and_share_a_sign_in(server):
    with Server(server.data) as other, ThreadPoolExecutor() as threads:
        list(threads.map(Server.start, [server, other]))
        server.welcome = "/" + server.run("link").stdout.strip().split("/", 3)[3]
        control = Device(server).as_control()
        control.origin = Device(other).origin

        assert "Back up now" in control.get("/backups")[1]


def test_a_server_carries_on_and_keeps_its_claim_after_losing_the_database(practice, tmp_path):
    control, maud = Device(practice).as_control(), Device(practice).as_player("Maud")
    practice.run("backup", file := tmp_path / "game.sqlite3")
    with maud.watch(f"news-{maud.id}") as socket:
        hear(socket)
        practice.database.cut_off()

        award(control, maud, "Afterwards")

        assert "Afterwards" in catch_up(socket, practice)
    claims = (
        "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database"
        " WHERE locktype = 'advisory' AND objid = ? AND datname = current_database()"
    )
    until(lambda: practice.query(claims, IN_USE))
    assert "Another Tiltyard is using" in practice.run("restore", file, check=False).stderr
    # A refresh that was under way at the very moment is logged.
    practice.log.unlink()


def test_more_requests_at_once_than_postgres_has_connections_are_all_answered(practice):
    [(most,)] = practice.query("SELECT current_setting('max_connections')::int")
    connections = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    phones = [Device(practice) for _ in range(most + 50)]
    standings = "/api/v1/campaigns/practice/standings"

    with ThreadPoolExecutor(len(phones)) as threads:
        answers = [threads.submit(phone.get, standings) for phone in phones]
        counts = [practice.query(connections)[0][0] for answer in answers[::15] if answer.result()]

    assert {answer.result()[0] for answer in answers} == {200}
    # The pool, the locks, a backup, this query, and the last one if it is still closing.
    assert max(counts) <= POOLED_CONNECTIONS + 4
