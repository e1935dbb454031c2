"""Ctrl+C and SIGTERM, at the worst moments."""

import signal
import sqlite3
import sys
import threading
from contextlib import closing, suppress

import pytest

from tests import postgres
from tests.live.client import TIMEOUT, Device, start_bout

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX signals"),
]


@pytest.fixture(autouse=True)
def hearing_ctrl_c():
    """Tests run in the background ignore Ctrl+C, and the server would inherit that."""
    was = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, was)


def tap_until_it_stops(control, bout, answered):
    with suppress(OSError):
        while True:
            answered.append(control.award_pass(bout, "neither")[0])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_among_taps_and_keeps_each_that_it_answered(practice, stop):
    control, answered = Device(practice).as_control(), []
    bout, _ = start_bout(control)
    tapping = [
        threading.Thread(target=tap_until_it_stops, args=[control, bout, answered])
        for _ in range(4)
    ]
    with control.watch("clock-0"):
        for thread in tapping:
            thread.start()
        while len(answered) < 8:
            tapping[0].join(0.01)

        practice.process.send_signal(stop)
        assert practice.process.wait(TIMEOUT) == 0

    for thread in tapping:
        thread.join()
    [(recorded,)] = practice.query("SELECT count(*) FROM jousts_pass")
    assert recorded >= answered.count(200)
    practice.run("verify")


@pytest.mark.skipif(postgres.IS_GIVEN, reason="It holds SQLite's lock")
def test_it_stops_while_a_tap_is_stuck(practice):
    control = Device(practice).as_control()
    bout, _ = start_bout(control)
    with closing(sqlite3.connect(practice.data / "tiltyard.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        stuck = threading.Thread(target=tap_until_it_stops, args=[control, bout, []])
        stuck.start()
        stuck.join(0.5)
        assert Device(practice).get("herald")[0] == 200, "A stuck tap holds up no page"

        practice.process.terminate()
        # The tap would wait for 20 s.
        assert practice.process.wait(10) == 0
