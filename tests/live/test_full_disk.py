"""The server's own disk stops taking writes in the middle of a game."""

import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.live.client import Device, catch_up, hear

pytestmark = pytest.mark.thorough

resource = pytest.importorskip("resource", reason="Needs POSIX resource limits")


@pytest.fixture
def full_disk(server):
    """A data folder on a small file system of its own, which a file of ballast can fill."""

    @contextmanager
    def filled():
        ballast = server.data / "ballast"
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            for _ in range(2**12):
                file.write(bytes(2**12))
        yield
        ballast.unlink()

    server.data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", server.data]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Needs permission to mount a tmpfs")
    yield filled
    server.kill()
    subprocess.run(["umount", server.data], check=True)


@pytest.fixture
def unwritable_disk(server):
    """Permissions do not stop root, so the process is forbidden to write far into any file."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Needs Linux's prlimit")

    @contextmanager
    def forbidden():
        limit = server.process.pid, resource.RLIMIT_FSIZE
        before = resource.prlimit(*limit)
        # Less than one page of the database, and enough for the server's log.
        resource.prlimit(*limit, (4096, before[1]))
        yield
        resource.prlimit(*limit, before)

    return forbidden


@pytest.mark.parametrize("disk", ["full_disk", "unwritable_disk"])
def test_a_disk_that_takes_no_writes_stops_only_writing(request, server, practice_data, disk):
    def award(key):
        feast = {"players": maud.id, "renown": 4, "reason": "A feast", "deed": "award"}
        return control.post("purses/award", key=key, **feast)

    fault = request.getfixturevalue(disk)
    shutil.copytree(practice_data, server.data, dirs_exist_ok=True)
    server.start()
    control, maud = Device(server).as_control(), Device(server).as_player("Maud")
    link = server.player("Søren")[1]
    assert award("first")[0] == 200

    with fault():
        for status, text in (award("second"), Device(server).get(f"/p/{link}")):
            assert status == 503
            assert "disk is not full or read-only" in text
        for page in ("desk", "herald", "history", "/api/v1/campaigns/practice/standings"):
            assert control.get(page)[0] == 200
        assert 'id="renown">7<' in maud.get("ledger")[1]
        with maud.watch(f"purse-{maud.id}") as socket:
            assert 'id="renown">7<' in hear(socket)[1]

    assert award("second")[0] == 200
    with maud.watch(f"purse-{maud.id}") as socket:
        assert 'id="renown">11<' in catch_up(socket, server)
    server.kill()
    server.run("verify")
