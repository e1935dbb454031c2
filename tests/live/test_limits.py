"""The limits in docs/limits.md, against the real server."""

import shutil
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.live.client import TIMEOUT, Device, catch_up, hear
from tests.server import Server

if sys.platform != "linux":
    pytest.skip("Needs Linux's signals and loopback addresses", allow_module_level=True)

import resource

pytestmark = pytest.mark.thorough

LAPTOP, PHONE = "127.0.0.1", "127.0.0.2"
PING = b"GET /ping HTTP/1.1\r\nHost: hall.test\r\n\r\n"
HALF_A_MINUTE_ON, A_DAY_ON = signal.SIGUSR1, signal.SIGUSR2


@pytest.fixture(scope="module")
def shared(tmp_path_factory, practice_data):
    """One server for the tests that cannot disturb each other. It starts as macOS starts it."""
    with Server(tmp_path_factory.mktemp("limits") / "data") as server:
        shutil.copytree(practice_data, server.data)
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
        try:
            server.start()
            # This process holds the other end of every connection.
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
            yield server
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def call(server, request=b"", source=LAPTOP):
    line = socket.socket()
    line.settimeout(TIMEOUT)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.bind((source, 0))
    # A server that turns the caller away may do so before either of these returns.
    with suppress(ConnectionResetError, BrokenPipeError):
        line.connect((LAPTOP, server.port))
        line.sendall(request)
    return line


def upgrade(*panels):
    return (
        f"GET /c/practice/live?panels={','.join(panels)} HTTP/1.1\r\nHost: hall.test\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


def receive(line):
    try:
        return line.recv(2**16)
    except ConnectionResetError:
        return b""


def status(line):
    """None if the server hung up without a word."""
    return int(answer.split()[1]) if (answer := receive(line)) else None


def bytes_until_hung_up(line):
    total, deadline = 0, time.monotonic() + TIMEOUT / 2
    while data := receive(line):
        total += len(data)
        assert time.monotonic() < deadline, "The server never hung up"
    return total


def test_a_phone_that_stops_reading_is_dropped_and_delays_nobody(shared, tmp_path):
    # Long standings, so that a few pushes fill every buffer on the way.
    crowd = "".join(f"House {n % 9},Squire {n}\n" for n in range(250))
    (roster := tmp_path / "crowd.csv").write_text(f"House,Character\n{crowd}")
    shared.run("import", roster, "--campaign", "practice")
    control, panels = Device(shared).as_control(), ["standings-0"]
    feast = {"players": shared.player("Maud")[0], "renown": 1, "reason": "Feast", "deed": "award"}
    with call(shared, upgrade(*panels)) as stalled, Device(shared).watch(*panels) as reader:
        assert status(stalled) == 101
        pushed = 0
        for _ in range(200):
            assert control.post("purses/award", **feast)[0] == 200
            if (pushed := pushed + len(catch_up(reader, shared))) > 700_000:
                break

        assert bytes_until_hung_up(stalled) < 700_000 < pushed


@pytest.mark.parametrize("message", ["x" * 1025, ["x" * 600] * 2], ids=["whole", "in fragments"])
def test_a_socket_that_sends_over_a_kilobyte_is_dropped(shared, message):
    with Device(shared).watch("clock-0") as screen:
        hear(screen)
        screen.send("x" * 1024)
        assert screen.ping().wait(TIMEOUT)

        with pytest.raises(ConnectionClosed):  # noqa: PT012
            screen.send(message)
            for _ in range(3):
                hear(screen)


@pytest.mark.parametrize(
    ("header", "answer"),
    [
        (f"Content-Length: {16 * 2**20 + 1}", 413),
        ("Transfer-Encoding: chunked", 411),
        (f"Content-Length: {16 * 2**20}", 100),
    ],
)
def test_a_body_is_judged_before_any_of_it_is_sent(shared, header, answer):
    head = "POST /c/practice/import HTTP/1.1\r\nHost: hall.test\r\nExpect: 100-continue"

    with call(shared, f"{head}\r\n{header}\r\n\r\n".encode()) as line:
        assert status(line) == answer


def test_a_browser_that_sends_too_much_regardless_still_reads_why_not(shared):
    stranger = Device(shared)
    stranger.get("/join")

    answer = stranger.submit("import", pasted="x" * 17 * 2**20)

    assert answer == (413, "That is over 16 MB. Nothing was recorded.")


def test_a_thousand_phones_that_call_while_it_is_busy_all_get_in(shared):
    backlog = int(Path("/proc/sys/net/core/somaxconn").read_text())
    if min(backlog, resource.getrlimit(resource.RLIMIT_NOFILE)[1]) < 1100:
        pytest.skip("This machine's own limits are below 1,100 connections")
    with ExitStack() as held:
        shared.process.send_signal(signal.SIGSTOP)
        try:
            lines = [held.enter_context(call(shared)) for _ in range(1000)]
        finally:
            shared.process.send_signal(signal.SIGCONT)

        lines[-1].sendall(PING)

        assert status(lines[-1]) == 204
        assert len(list(Path(f"/proc/{shared.process.pid}/fd").iterdir())) > 1000


def test_time_closes_idle_pages_but_not_a_slow_handshake_or_a_day_old_socket(server, practice_data):
    shutil.copytree(practice_data, server.data)
    server.environment["PYTHONPATH"] = str(Path(__file__).with_name("slow_world"))
    server.start()
    (stalled := server.data / "stalled").touch()
    with (
        call(server, upgrade("clock-0")) as waiting,
        call(server) as silent,
        call(server, PING) as served,
    ):
        assert status(served)

        server.process.send_signal(HALF_A_MINUTE_ON)

        assert bytes_until_hung_up(silent) == 0
        bytes_until_hung_up(served)
        stalled.unlink()
        assert status(waiting) == 101

    with Device(server).watch("clock-0") as screen:
        hear(screen)
        server.process.send_signal(A_DAY_ON)
        # Daphne looks at a socket's age as often as the hub beats.
        for _ in range(2):
            hear(screen)


def test_past_the_cap_phones_are_turned_away_but_never_the_laptop(server, practice_data):
    def gets_in(source):
        with call(server, PING, source) as line:
            return status(line) is not None

    def gets_in_soon(source):
        return any(gets_in(source) or time.sleep(0.1) for _ in range(TIMEOUT * 10))

    shutil.copytree(practice_data, server.data)
    server.environment["TILTYARD_MAX_CONNECTIONS"] = "2"
    server.start()
    with ExitStack() as held:
        screen, other = (held.enter_context(call(server, upgrade("clock-0"), PHONE)) for _ in "12")
        assert status(screen) == status(other) == 101

        assert not gets_in(PHONE)
        assert gets_in(LAPTOP)
        assert "Phones are being turned away" in server.log.read_text()

        screen.close()
        assert gets_in_soon(PHONE)


def test_at_the_cap_an_idle_connection_makes_room_and_a_socket_does_not(server, practice_data):
    shutil.copytree(practice_data, server.data)
    server.environment["TILTYARD_MAX_CONNECTIONS"] = "2"
    server.start()
    with Device(server).watch("clock-0") as screen, call(server, PING, PHONE) as idle:
        assert status(idle) == 204
        for _ in range(3):
            hear(screen)

        with call(server, PING, PHONE) as newcomer:
            assert status(newcomer) == 204

        assert receive(idle) == b""
        assert screen.ping().wait(TIMEOUT)


@pytest.mark.parametrize(("length", "answer"), [(16_000, 404), (17_000, 414), (200_000, 414)])
def test_a_long_address_is_answered(shared, length, answer):
    request = f"GET /{'x' * (length - 1)} HTTP/1.1\r\nHost: hall.test\r\n\r\n"

    with call(shared, request.encode()) as line:
        assert status(line) == answer


def test_an_oversized_form_is_refused_with_no_traceback(shared):
    stranger = Device(shared)
    stranger.get("/join")

    for fields in ({"code": "x" * 300_000}, {"code": ["x"] * 7000}):
        assert stranger.submit("/join", **fields)[0] == 400
    assert "Traceback" not in shared.log.read_text()


def test_a_cap_that_is_not_a_number_gets_a_plain_message(server, practice_data):
    shutil.copytree(practice_data, server.data)
    server.environment["TILTYARD_MAX_CONNECTIONS"] = "plenty"

    done = server.run("serve", "--host", LAPTOP, "--port", server.port, "--no-browser", check=False)

    assert done.returncode == 1
    assert "is a whole number from 1 up, not “plenty”" in done.stderr
