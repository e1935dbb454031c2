import socket
import subprocess
import sys

import pytest

from tests.live.client import Device, catch_up, hear
from tests.server import MANAGE

pytestmark = pytest.mark.thorough


def test_a_restart_keeps_the_one_demo_the_clock_and_the_sign_in(server):
    def clock():
        return control.get("desk")[1].split("data-clock")[1].split(">")[0]

    server.start("--demo")
    control = Device(server).as_control()
    control.post("clock/start")
    before = clock()
    server.kill()

    server.start("--demo")

    assert server.query("SELECT slug FROM campaign_campaign") == [("practice",)]
    assert clock() == before
    assert 'data-running="yes"' in before


def test_serve_with_demo_leaves_a_campaign_that_is_already_there_as_it_is(stocked):
    before = stocked.query("SELECT revision, practice_era FROM campaign_campaign")

    stocked.start("--demo")

    assert stocked.welcome.endswith("?next=/c/practice/board")
    assert stocked.query("SELECT revision, practice_era FROM campaign_campaign") == before


def test_a_busy_port_gets_a_plain_message_and_nothing_is_written(server):
    with socket.create_server(("127.0.0.1", server.port)):
        done = server.run("serve", "--host", "127.0.0.1", "--port", server.port, check=False)

    assert done.returncode == 1
    assert f"Port {server.port} is busy" in done.stderr
    assert not server.data.exists()


def test_link_gets_the_console_back_in(practice):
    link = practice.run("link").stdout.strip()
    assert link.startswith(f"http://127.0.0.1:{practice.port}/")
    practice.welcome = link.removeprefix(f"http://127.0.0.1:{practice.port}")

    assert "Just recorded" in Device(practice).as_control().get("desk")[1]


def test_link_prints_the_port_that_it_is_given(practice):
    assert practice.run("link", "--port", 8123).stdout.startswith("http://127.0.0.1:8123/")


def test_verify_and_demo_fail_with_their_cause(stocked):
    again = stocked.run("demo", check=False)
    stocked.query("UPDATE campaign_purse SET renown = 99 WHERE kind = 'player'")
    unsound = stocked.run("verify", check=False)

    assert (again.returncode, unsound.returncode) == (1, 1)
    assert "already a campaign" in again.stderr
    assert "holds 99 renown" in unsound.stderr


def test_importing_the_settings_writes_nothing(server):
    command = [sys.executable, "-c", "import campaign.config.asgi"]

    subprocess.run(command, env=server.environment, cwd=MANAGE.parent, check=True)

    assert not server.data.exists()


def test_a_change_made_by_another_process_arrives_with_the_heartbeat(practice):
    with Device(practice).watch("leaders-0") as socket:
        hear(socket)
        shell = (
            "from campaign.services import setup; c = Campaign.objects.get();"
            "setup.edit(setup.control(c), c.houses.first(), {'name': 'Renamed'})"
        )
        practice.run("shell", "-c", shell)

        assert "Renamed" in catch_up(socket, practice)
