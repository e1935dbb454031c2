"""On the PYTHONPATH of a server, this lets a test move its clock and keep it waiting.

A signal moves the clock. A file named `stalled` in the data folder holds up new database
connections, as a crowd of phones would.
"""

import os
import signal
import time
from pathlib import Path
from sqlite3 import dbapi2

SKIPS = {signal.SIGUSR1: 30, signal.SIGUSR2: 25 * 60 * 60, signal.SIGHUP: -60 * 60}
STALLED = Path(os.environ["TILTYARD_DATA"], "stalled")

true_time, true_connect = time.time, dbapi2.connect
skipped = [int(os.environ.get("SLOW_WORLD_STARTS", 0))]


def connect(*args, **kwargs):
    while STALLED.exists():
        time.sleep(0.05)
    return true_connect(*args, **kwargs)


def skip(number, frame):
    skipped.append(SKIPS[number])


dbapi2.connect = connect
time.time = lambda: true_time() + sum(skipped)
for number in SKIPS:
    signal.signal(number, skip)
